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

std::array<double, poseWidth> numbersOf(const Pose& pose)
{
    const auto& [position, turn] = pose;
    return {position.x, position.y, position.z, turn.w, turn.x, turn.y, turn.z};
}

Pose poseInRow(std::span<const double> row, int slot)
{
    const std::span own = row.subspan(static_cast<std::size_t>(slot) * poseWidth);
    return {{own[0], own[1], own[2]}, {own[3], own[4], own[5], own[6]}};
}

PoseFrame::PoseFrame(const Stream& poses, Time time)
{
    const std::size_t size = poses.size();
    if (size == 0)
        return;
    const std::size_t next = std::min(size, poses.countUpTo(time));
    before_ = poses.row(next == 0 ? 0 : next - 1);
    if (next == 0 || next == size)
        return;
    after_ = poses.row(next);
    share_ = toSeconds(time - poses.time(next - 1)) / toSeconds(poses.time(next) - poses.time(next - 1));
}

std::optional<Pose> PoseFrame::pose(int slot) const
{
    if (before_.empty())
        return std::nullopt;
    const Pose from = poseInRow(before_, slot);
    if (share_ == 0)
        return from;
    const Pose to = poseInRow(after_, slot);
    if (from.rotation == to.rotation)
        return Pose{from.position + (to.position - from.position) * share_, from.rotation};
    return interpolate(from, to, share_);
}

Pose poseAt(const BodyTrack& track, Time time)
{
    return track.poses ? PoseFrame(*track.poses, time).pose(track.slot).value_or(track.body.pose)
                       : track.body.pose;
}

Pose poseAt(const Catalog& catalog, const Attachment& frame, Time time)
{
    const auto index = static_cast<std::size_t>(frame.body);
    return index < catalog.bodies.size() ? poseAt(catalog.bodies[index], time) * frame.offset : frame.offset;
}

} // namespace simwright
