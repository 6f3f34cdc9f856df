#include "core/record/RunRecord.h"

namespace simwright {
namespace {

QJsonObject numbersToJson(const std::map<QString, double>& numbers)
{
    QJsonObject json;
    for (const auto& [name, value] : numbers) {
        if (std::isfinite(value))
            json.insert(name, value);
    }
    return json;
}

std::map<QString, double> numbersFromJson(const QJsonObject& json)
{
    std::map<QString, double> numbers;
    for (auto entry = json.begin(); entry != json.end(); ++entry)
        numbers[entry.key()] = entry->toDouble();
    return numbers;
}

Pose poseInRow(std::span<const double> row)
{
    return {{row[0], row[1], row[2]}, {row[3], row[4], row[5], row[6]}};
}

} // namespace

QJsonObject RunSummary::toJson() const
{
    return {{"metrics", numbersToJson(metrics)},
            {"timings", numbersToJson(timings)},
            {"digest", digest},
            {"sim_time_s", toSeconds(simTime)},
            {"cpu_time_s", cpuSeconds},
            {"failures", QJsonArray::fromStringList(failures)}};
}

RunSummary RunSummary::fromJson(const QJsonObject& json)
{
    return {numbersFromJson(json["metrics"].toObject()),
            numbersFromJson(json["timings"].toObject()),
            json["digest"].toString(),
            fromSeconds(json["sim_time_s"].toDouble()),
            json["cpu_time_s"].toDouble(),
            json["failures"].toVariant().toStringList()};
}

std::shared_ptr<Stream> RunRecord::newStream(int width) const
{
    return std::make_shared<Stream>(std::vector<ChannelInfo>{{.width = width}}, spillFolder_);
}

void appendPose(Stream& poses, Time time, const Pose& pose)
{
    const auto& [position, turn] = pose;
    poses.append(time, std::array{position.x, position.y, position.z, turn.w, turn.x, turn.y, turn.z});
}

Pose poseAt(const BodyTrack& track, Time time)
{
    if (!track.poses || track.poses->size() == 0)
        return track.body.pose;
    const Signal poses(track.poses, 0);
    const std::size_t next = poses.countUpTo(time);
    if (next == 0 || next >= poses.size())
        return poseInRow(poses.values(next == 0 ? 0 : next - 1));
    const Time before = poses.time(next - 1);
    return interpolate(poseInRow(poses.values(next - 1)), poseInRow(poses.values(next)),
                       toSeconds(time - before) / toSeconds(poses.time(next) - before));
}

Pose poseAt(const Catalog& catalog, const Attachment& frame, Time time)
{
    const auto index = static_cast<std::size_t>(frame.body);
    return index < catalog.bodies.size() ? poseAt(catalog.bodies[index], time) * frame.offset : frame.offset;
}

} // namespace simwright
