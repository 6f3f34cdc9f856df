#include "SyntheticBag.h"

#include <simwright/Time.h>

#include <bzlib.h>
#include <lz4frame.h>
#include <sqlite3.h>
#include <zlib.h>
#include <zstd.h>

#include <map>

namespace simwright::testing {
namespace {

constexpr std::size_t perChunk = 10;

template <int size>
QByteArray little(qint64 number)
{
    return {reinterpret_cast<const char*>(&number), size};
}

QByteArray counted(const QByteArray& bytes)
{
    return little<4>(bytes.size()) + bytes;
}

QByteArray mcapRecord(char op, const QByteArray& content)
{
    return op + little<8>(content.size()) + content;
}

QByteArray ros1Fields(const QByteArrayList& fields)
{
    QByteArray all;
    for (const QByteArray& field : fields)
        all += counted(field);
    return all;
}

QByteArray ros1Record(int op, const QByteArrayList& fields, const QByteArray& data)
{
    return counted(ros1Fields(fields) + counted("op=" + little<1>(op))) + counted(data);
}

std::map<QByteArray, QByteArray> standardTypes(Wire wire)
{
    return {{"std_msgs/Header", wire == Wire::Ros1 ? "uint32 seq;time stamp;string frame_id"
                                                   : "builtin_interfaces/Time stamp;string frame_id"},
            {"geometry_msgs/Vector3", "float64 x;float64 y;float64 z"},
            {"geometry_msgs/Point", "float64 x;float64 y;float64 z"},
            {"geometry_msgs/Quaternion", "float64 x 0;float64 y 0;float64 z 0;float64 w 1"},
            {"geometry_msgs/Pose", "Point position;Quaternion orientation"},
            {"geometry_msgs/PoseWithCovariance", "Pose pose;float64[36] covariance"},
            {"geometry_msgs/Twist", "Vector3  linear;Vector3  angular"},
            {"geometry_msgs/TwistWithCovariance", "Twist twist;float64[36] covariance"},
            {"geometry_msgs/Transform", "Vector3 translation;Quaternion rotation"},
            {"geometry_msgs/TransformStamped", "Header header;string child_frame_id;Transform transform"},
            {"tf2_msgs/TFMessage", "geometry_msgs/TransformStamped[] transforms"},
            {"nav_msgs/Odometry", "Header header;string child_frame_id;geometry_msgs/PoseWithCovariance pose;"
                                  "geometry_msgs/TwistWithCovariance twist"},
            {"sensor_msgs/Range", "Header header;uint8 ULTRASOUND=0;uint8 radiation_type # a = b;"
                                  "float32 field_of_view;float32 min_range;float32 max_range;float32 range"},
            {"sensor_msgs/Imu",
             "Header header;geometry_msgs/Quaternion orientation;"
             "float64[9] orientation_covariance;geometry_msgs/Vector3 angular_velocity;"
             "float64[9] angular_velocity_covariance;geometry_msgs/Vector3 linear_acceleration;"
             "float64[9] linear_acceleration_covariance"},
            {"sensor_msgs/LaserScan",
             "Header header;float32 angle_min;float32 angle_max;float32 angle_increment;"
             "float32 time_increment;float32 scan_time;float32 range_min;"
             "float32 range_max;float32[] ranges;float32[] intensities"}};
}

} // namespace

Packer& Packer::text(const QByteArray& text)
{
    const QByteArray stored = wire_ == Wire::Ros1 ? text : text + '\0';
    put(static_cast<quint32>(stored.size()));
    body_ += stored;
    return *this;
}

Packer& Packer::header(double time, const QByteArray& frame)
{
    if (wire_ == Wire::Ros1)
        put(7);
    const auto [seconds, nanoseconds] = std::lldiv(fromSeconds(time).count(), 1'000'000'000);
    return put(static_cast<int>(seconds)).put(static_cast<int>(nanoseconds)).text(frame);
}

Packer& Packer::doubles(const std::vector<double>& numbers)
{
    for (const double number : numbers)
        put(number);
    return *this;
}

Packer& Packer::floats(const std::vector<double>& numbers)
{
    for (const double number : numbers)
        put(static_cast<float>(number));
    return *this;
}

Packer& Packer::pose(const Pose& pose)
{
    const auto& [at, turn] = pose;
    return doubles({at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w});
}

Packer& Packer::scan(double time, double firstAngle, double step, const std::vector<double>& ranges)
{
    const int beams = static_cast<int>(ranges.size());
    header(time, "laser").floats({firstAngle, firstAngle + step * (beams - 1), step, 0, 0, 0.1, 20});
    return put(beams).floats(ranges).put(0);
}

Packer& Packer::odometry(double time, const Pose& at)
{
    const std::vector<double> covariance(36);
    header(time, "odom").text("base_link").pose(at).doubles(covariance);
    return doubles({1.5, 0, 0, 0, 0, 0.25}).doubles(covariance);
}

Packer& Packer::transform(double time, const QByteArray& parent, const QByteArray& child, const Pose& at)
{
    return put(1).header(time, parent).text(child).pose(at);
}

QByteArray Packer::bytes() const
{
    return wire_ == Wire::Ros1 ? body_ : little<4>(wire_ == Wire::Cdr ? 0x100 : 0) + body_;
}

int SyntheticBag::addTopic(const QByteArray& name, const QByteArray& type, const QByteArray& fields)
{
    const auto standard = standardTypes(wire);
    QByteArray definition = fields.isEmpty() ? standard.at(type) : fields;
    for (const auto& [other, lines] : standard)
        definition +=
            other == type ? QByteArray() : ';' + QByteArray(80, '=') + ";MSG: " + other + ';' + lines;
    const bool isRos1 = wire == Wire::Ros1;
    topics.push_back({name, isRos1 ? type : QByteArray(type).replace("/", "/msg/"),
                      definition.replace(';', '\n'), isRos1 ? "ros1" : "cdr",
                      isRos1 ? "ros1msg" : "ros2msg"});
    return static_cast<int>(topics.size()) - 1;
}

void SyntheticBag::add(int topic, double time, const Packer& message)
{
    messages.push_back({topic, fromSeconds(time).count(), message.bytes()});
}

QByteArray SyntheticBag::mcap(const QByteArray& compression) const
{
    const QByteArray magic = "\x89MCAP0\r\n";
    QByteArray file = magic + mcapRecord(1, counted("") + counted("test"));
    QByteArray chunk;
    for (int id = 0; const Topic& topic : topics) {
        chunk += mcapRecord(3, little<2>(id + 1) + counted(topic.type) + counted(topic.schemaEncoding) +
                                   counted(topic.definition));
        chunk += mcapRecord(4, little<2>(id) + little<2>(id + 1) + counted(topic.name) +
                                   counted(topic.encoding) + counted(""));
        ++id;
    }
    for (std::size_t count = 0; const Message& message : messages) {
        chunk += mcapRecord(5, little<2>(message.topic) + little<4>(0) +
                                   little<8>(message.timeNs).repeated(2) + message.data);
        if (++count % perChunk != 0 && count < messages.size())
            continue;
        const QByteArray stored = compressed(compression, chunk);
        const auto crc =
            static_cast<qint64>(crc32_z(0, reinterpret_cast<const Bytef*>(chunk.constData()), chunk.size()));
        file += compression == "unchunked"
                    ? chunk
                    : mcapRecord(6, QByteArray(16, 0) + little<8>(chunk.size()) + little<4>(crc) +
                                        counted(compression) + little<8>(stored.size()) + stored);
        chunk.clear();
    }
    return file + mcapRecord(15, little<4>(0)) + mcapRecord(2, QByteArray(20, 0)) + magic;
}

QByteArray SyntheticBag::ros1(const QByteArray& compression) const
{
    QByteArray connections;
    for (int id = 0; const Topic& topic : topics) {
        connections +=
            ros1Record(7, {"conn=" + little<4>(id++), "topic=" + topic.name},
                       ros1Fields({"type=" + topic.type, "message_definition=" + topic.definition}));
    }
    QByteArray chunk = connections;
    QByteArray chunks;
    QByteArrayList infos;
    for (std::size_t count = 0; const Message& message : messages) {
        const QByteArray time =
            little<4>(message.timeNs / 1'000'000'000) + little<4>(message.timeNs % 1'000'000'000);
        chunk += ros1Record(2, {"conn=" + little<4>(message.topic), "time=" + time}, message.data);
        if (++count % perChunk != 0 && count < messages.size())
            continue;
        chunks += ros1Record(5, {"compression=" + compression, "size=" + little<4>(chunk.size())},
                             compressed(compression, chunk));
        infos.append(ros1Record(6, {"ver=" + little<4>(1)}, {}));
        chunk.clear();
    }
    const auto start = [&](qint64 index) {
        return "#ROSBAG V2.0\n" +
               ros1Record(3, {"index_pos=" + little<8>(index), "chunk_count=" + little<4>(infos.size())},
                          "  ");
    };
    return start(start(0).size() + chunks.size()) + chunks + connections + infos.join();
}

QByteArray SyntheticBag::db3(bool withDefinitions) const
{
    QByteArray sql = "PRAGMA page_size = 1024; PRAGMA synchronous = OFF; BEGIN;"
                     "CREATE TABLE topics(id INTEGER PRIMARY KEY, name, type, serialization_format);"
                     "CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id, timestamp, data);";
    if (withDefinitions)
        sql += "CREATE TABLE message_definitions(topic_type, encoding, encoded_message_definition);";
    for (const Topic& topic : topics) {
        sql += "INSERT INTO topics VALUES(NULL, '" + topic.name + "', '" + topic.type + "', 'cdr');";
        if (withDefinitions)
            sql += "INSERT INTO message_definitions VALUES('" + topic.type + "', 'ros2msg', '" +
                   topic.definition + "');";
    }
    for (const Message& message : messages) {
        sql += "INSERT INTO messages VALUES(NULL, " + QByteArray::number(message.topic + 1) + ", " +
               QByteArray::number(message.timeNs) + ", x'" + message.data.toHex() + "');";
    }
    const Scratch scratch;
    sqlite3* database = nullptr;
    sqlite3_open(qPrintable(scratch.path("bag.db3")), &database);
    sqlite3_exec(database, (sql + "COMMIT;").constData(), nullptr, nullptr, nullptr);
    sqlite3_close(database);
    return contentsOf(scratch.path("bag.db3"));
}

QByteArray compressed(const QByteArray& method, const QByteArray& bytes)
{
    QByteArray packed(2 * bytes.size() + 1024, 0);
    auto size = static_cast<unsigned>(packed.size());
    if (method == "zstd")
        size = ZSTD_compress(packed.data(), size, bytes.data(), bytes.size(), 1);
    else if (method == "lz4")
        size = LZ4F_compressFrame(packed.data(), size, bytes.data(), bytes.size(), nullptr);
    else if (method == "bz2")
        BZ2_bzBuffToBuffCompress(packed.data(), &size, QByteArray(bytes).data(), bytes.size(), 1, 0, 0);
    else
        return bytes;
    return packed.left(size);
}

} // namespace simwright::testing
