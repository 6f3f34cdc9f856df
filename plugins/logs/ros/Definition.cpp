#include "Definition.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

#include <map>

namespace simwright::ros {
namespace {

/// For each type, a "TYPE NAME" line for each field.
using Sources = std::map<QString, QStringList>;

/// The ROS 2 layouts, for bags that store none.
constexpr const char* commonTypes[] = {
    "builtin_interfaces/Time: int32 sec, uint32 nanosec",
    "builtin_interfaces/Duration: int32 sec, uint32 nanosec",
    "std_msgs/Header: time stamp, string frame_id",
    "std_msgs/String: string data",
    "std_msgs/MultiArrayDimension: string label, uint32 size, uint32 stride",
    "std_msgs/MultiArrayLayout: MultiArrayDimension[] dim, uint32 data_offset",
    "geometry_msgs/Vector3: float64 x, float64 y, float64 z",
    "geometry_msgs/Point: float64 x, float64 y, float64 z",
    "geometry_msgs/Quaternion: float64 x, float64 y, float64 z, float64 w",
    "geometry_msgs/Pose: Point position, Quaternion orientation",
    "geometry_msgs/Pose2D: float64 x, float64 y, float64 theta",
    "geometry_msgs/Twist: Vector3 linear, Vector3 angular",
    "geometry_msgs/Wrench: Vector3 force, Vector3 torque",
    "geometry_msgs/Transform: Vector3 translation, Quaternion rotation",
    "geometry_msgs/PoseWithCovariance: Pose pose, float64[36] covariance",
    "geometry_msgs/TwistWithCovariance: Twist twist, float64[36] covariance",
    "geometry_msgs/PointStamped: Header header, Point point",
    "geometry_msgs/Vector3Stamped: Header header, Vector3 vector",
    "geometry_msgs/PoseStamped: Header header, Pose pose",
    "geometry_msgs/TwistStamped: Header header, Twist twist",
    "geometry_msgs/WrenchStamped: Header header, Wrench wrench",
    "geometry_msgs/PoseWithCovarianceStamped: Header header, PoseWithCovariance pose",
    "geometry_msgs/TwistWithCovarianceStamped: Header header, TwistWithCovariance twist",
    "geometry_msgs/TransformStamped: Header header, string child_frame_id, Transform transform",
    "tf2_msgs/TFMessage: geometry_msgs/TransformStamped[] transforms",
    ("nav_msgs/Odometry: Header header, string child_frame_id, geometry_msgs/PoseWithCovariance pose, "
     "geometry_msgs/TwistWithCovariance twist"),
    ("sensor_msgs/LaserScan: Header header, float32 angle_min, float32 angle_max, float32 angle_increment, "
     "float32 time_increment, float32 scan_time, float32 range_min, float32 range_max, float32[] ranges, "
     "float32[] intensities"),
    ("sensor_msgs/Range: Header header, uint8 radiation_type, float32 field_of_view, float32 min_range, "
     "float32 max_range, float32 range"),
    ("sensor_msgs/Imu: Header header, geometry_msgs/Quaternion orientation, "
     "float64[9] orientation_covariance, geometry_msgs/Vector3 angular_velocity, "
     "float64[9] angular_velocity_covariance, geometry_msgs/Vector3 linear_acceleration, "
     "float64[9] linear_acceleration_covariance"),
    "sensor_msgs/NavSatStatus: int8 status, uint16 service",
    ("sensor_msgs/NavSatFix: Header header, NavSatStatus status, float64 latitude, float64 longitude, "
     "float64 altitude, float64[9] position_covariance, uint8 position_covariance_type"),
    ("sensor_msgs/JointState: Header header, string[] name, float64[] position, float64[] velocity, "
     "float64[] effort"),
    ("sensor_msgs/MagneticField: Header header, geometry_msgs/Vector3 magnetic_field, "
     "float64[9] magnetic_field_covariance"),
    "sensor_msgs/Temperature: Header header, float64 temperature, float64 variance",
    "sensor_msgs/FluidPressure: Header header, float64 fluid_pressure, float64 variance",
    "rosgraph_msgs/Clock: time clock",
    ("rcl_interfaces/Log: time stamp, uint8 level, string name, string msg, string file, string function, "
     "uint32 line"),
};

const Sources& commonSources()
{
    static const Sources all = [] {
        Sources sources;
        for (const QString line : commonTypes)
            sources[line.section(':', 0, 0)] = line.section(": ", 1).split(", ");
        for (const QString number : {"Bool", "Byte", "Char", "Int8", "UInt8", "Int16", "UInt16", "Int32",
                                     "UInt32", "Int64", "UInt64", "Float32", "Float64"}) {
            sources["std_msgs/" + number] = QStringList{number.toLower() + " data"};
            sources["std_msgs/" + number + "MultiArray"] =
                QStringList{"MultiArrayLayout layout", number.toLower() + "[] data"};
        }
        return sources;
    }();
    return all;
}

QString shortName(QString name)
{
    return name.replace("::", "/").replace("/msg/", "/");
}

Sources msgSources(const QString& root, const QString& text)
{
    static const QRegularExpression constant(R"(^\S+\s+\w+\s*=)");
    Sources sources{{root, {}}};
    QStringList* lines = &sources[root];
    for (const QString& whole : text.split('\n')) {
        const QString line = whole.section('#', 0, 0).simplified();
        if (line.startsWith("MSG:")) {
            lines = &sources[shortName(line.mid(4).trimmed())];
            lines->clear();
        } else if (!line.isEmpty() && !line.startsWith("==") && !line.contains(constant)) {
            lines->append(line);
        }
    }
    return sources;
}

/// The IDL that ROS 2 generates: modules, structs, and typedefs of arrays.
Sources idlSources(QString text)
{
    static const QRegularExpression quotedOrComment(R"("(?:\\.|[^"\\])*+"|//.*|/\*[\s\S]*?\*/)");
    static const QRegularExpression ignored(R"(@\w+(\s*\([^)]*\))?|^\s*(#|==|IDL:).*)",
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression stringBound(R"((?<=string)\s*<\s*\w+\s*>)");
    static const QRegularExpression sequence(R"(sequence\s*<\s*([^,>]+?)\s*(,[^>]*)?>)");
    static const QRegularExpression statement(R"(([^{};]*+)([{};]))");
    static const QRegularExpression member(R"(^(typedef )?(.+?)(\[\])? (\w+) ?(\[\d+\])?$)");
    QHash<QString, QString> aliases{{"boolean", "bool"},    {"octet", "byte"},
                                    {"float", "float32"},   {"double", "float64"},
                                    {"short", "int16"},     {"unsigned short", "uint16"},
                                    {"long", "int32"},      {"unsigned long", "uint32"},
                                    {"long long", "int64"}, {"unsigned long long", "uint64"}};
    text.remove(quotedOrComment).remove(ignored).remove(stringBound).replace(sequence, "\\1[] ");
    Sources sources;
    QStringList scopes;
    QStringList* lines = nullptr;
    for (auto matches = statement.globalMatch(text); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        const QString words = match.captured(1).simplified();
        if (match.captured(2) == "{") {
            scopes.append(words.section(' ', 1, 1));
            if (scopes.size() > 16)
                throw Unreadable("the definition is nested too deeply");
            lines = words.startsWith("struct ") ? &(sources[shortName(scopes.join('/'))] = QStringList())
                                                : nullptr;
        } else if (match.captured(2) == "}") {
            scopes = scopes.mid(0, scopes.size() - 1);
            lines = nullptr;
        } else if (!words.isEmpty()) {
            const QRegularExpressionMatch parts = member.match(words);
            const QString type = aliases.value(parts.captured(2), shortName(parts.captured(2))).left(256) +
                                 parts.captured(3) + parts.captured(5);
            if (!parts.captured(1).isEmpty())
                aliases.insert(parts.captured(4), type);
            else if (lines)
                lines->append(type + ' ' + parts.captured(4));
        }
    }
    return sources;
}

class Resolver {
public:
    Resolver(Sources sources, Encoding encoding) : sources_(std::move(sources)), encoding_(encoding) {}

    Definition resolve(const QString& root)
    {
        Definition definition;
        placeOf(root);
        while (definition.size() < static_cast<std::size_t>(names_.size())) {
            const QString name = names_[static_cast<qsizetype>(definition.size())];
            MessageType type{name.toStdString()};
            for (const QString& line : linesOf(name))
                type.fields.push_back(fieldOf(line, name.section('/', 0, 0)));
            definition.push_back(std::move(type));
        }
        return definition;
    }

private:
    QStringList linesOf(const QString& name) const
    {
        if (sources_.contains(name))
            return sources_.at(name);
        if (commonSources().contains(name) && (encoding_ == Encoding::Cdr || name.startsWith("builtin_")))
            return commonSources().at(name);
        throw Unreadable("the bag has no definition of " + name.toStdString());
    }

    std::size_t placeOf(const QString& name)
    {
        const auto [entry, isNew] = places_.try_emplace(name, places_.size());
        if (isNew)
            names_.append(name);
        return entry->second;
    }

    QString fullName(const QString& type, const QString& package) const
    {
        if (type == "time" || type == "duration")
            return type == "time" ? "builtin_interfaces/Time" : "builtin_interfaces/Duration";
        // Early ROS 1 kept the header in roslib.
        if (type == "Header" && !sources_.contains(package + "/Header"))
            return sources_.contains("roslib/Header") ? "roslib/Header" : "std_msgs/Header";
        return type.contains('/') ? shortName(type) : package + '/' + type;
    }

    Field fieldOf(const QString& line, const QString& package)
    {
        static const QRegularExpression form(R"(^([\w/]+)(?:<=\d+)?(\[(?:(\d{1,9})|<=\d+)?\])? (\w+))");
        using enum Element;
        static const std::map<QString, Element> elements{
            {"bool", UInt8},      {"byte", UInt8},    {"char", UInt8},        {"int8", Int8},
            {"uint8", UInt8},     {"int16", Int16},   {"uint16", UInt16},     {"int32", Int32},
            {"uint32", UInt32},   {"int64", Int64},   {"uint64", UInt64},     {"float32", Float32},
            {"float64", Float64}, {"string", String}, {"wstring", WideString}};
        const QRegularExpressionMatch match = form.match(line);
        if (!match.hasMatch())
            throw Unreadable("the definition's line '" + line.left(60).toStdString() + "' is no field");
        Field field{match.captured(4).left(128).toStdString()};
        const QString type = match.captured(1);
        if (elements.contains(type))
            field.element = type == "byte" && encoding_ == Encoding::Ros1 ? Int8 : elements.at(type);
        else
            field.type = placeOf(fullName(type, package).left(256));
        if (match.capturedLength(2) > 0)
            field.count = match.capturedLength(3) > 0 ? Field::Count::Fixed : Field::Count::Sequence;
        field.fixedCount = match.captured(3).toUInt();
        return field;
    }

    Sources sources_;
    Encoding encoding_;
    QStringList names_;
    std::map<QString, std::size_t> places_;
};

} // namespace

std::string shortTypeName(Bytes name)
{
    return shortName(toText(name)).toStdString();
}

Definition parseDefinition(Bytes typeName, Bytes text, Encoding encoding, bool isIdl)
{
    const QString root = shortName(toText(typeName));
    Sources sources;
    if (!text.empty() || root == "std_msgs/Empty")
        sources = isIdl ? idlSources(toText(text)) : msgSources(root, toText(text));
    return Resolver(std::move(sources), encoding).resolve(root);
}

} // namespace simwright::ros
