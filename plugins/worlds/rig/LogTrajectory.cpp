#include "LogTrajectory.h"

#include "ObjectLog.h"
#include "SampledCurve.h"

#include <simwright/Units.h>

#include <algorithm>

namespace simwright::rig {
namespace {

enum Part { X, Y, Z, Yaw, PartCount };
const std::array<QString, PartCount> channelKeys{"x_channel", "y_channel", "z_channel", "yaw_channel"};

/// Each part has its own curve, since separate channels may have separate clocks.
using Track = std::array<SampledCurve, PartCount>;

SampledCurve curveOf(const Series& series, int field, const Conversion& toSi, Part part)
{
    constexpr double farthest = 1e8;
    SampledCurve curve;
    double last = 0;
    for (std::size_t i = 0; i < series.size(); ++i) {
        const double value = toSi(series.values(i)[field]);
        if (!isValue(value) || std::abs(value) > farthest)
            continue;
        last = part == Yaw ? last + wrapAngle(value - last) : value;
        curve.append(series.time(i), last);
    }
    return curve;
}

Conversion conversionOf(const Series& series, Part part, const Settings& object, const QString& key)
{
    const ChannelInfo& info = series.info();
    if (info.meaning == Meaning::PlanarPose)
        return {};
    const QString unit =
        info.unit.isEmpty() ? object.text(part == Yaw ? "angle_unit" : "length_unit") : info.unit;
    if (const auto found = conversion(unit, part == Yaw ? "rad" : "m"))
        return *found;
    throw InputError(object.problem(key, QStringLiteral("'%1' is in %2, which is not %3")
                                             .arg(info.name, unit, part == Yaw ? "an angle" : "a length")));
}

Track readTrack(const Settings& object, const ObjectLog& log)
{
    Track track;
    const auto read = [&](Part part, const QString& key, const Series& series, int field) {
        track[part] = curveOf(series, field, conversionOf(series, part, object, key), part);
        if (track[part].times().empty())
            throw InputError(object.problem(key, "'" + series.info().name + "' has no values"));
    };
    const auto isNamed = [&](const QString& key) { return !object.text(key).isEmpty(); };

    if (isNamed("pose_channel") || std::ranges::none_of(channelKeys, isNamed)) {
        const Series& poses = log.channel("pose_channel", {Meaning::PlanarPose, Meaning::Position});
        if (poses.info().width != 2 && poses.info().width != 3)
            throw InputError(object.problem("pose_channel",
                                            "'" + poses.info().name + "' holds neither positions nor poses"));
        const std::array parts{X, Y, poses.info().meaning == Meaning::PlanarPose ? Yaw : Z};
        for (int field = 0; field < poses.info().width; ++field)
            read(parts[field], "pose_channel", poses, field);
    }
    for (const Part part : {X, Y, Z, Yaw}) {
        const QString& key = channelKeys[part];
        if (!isNamed(key))
            continue;
        const Series& series = log.channel(key);
        if (series.info().width != 1)
            throw InputError(
                object.problem(key, "'" + series.info().name +
                                        "' has several numbers in a sample; name it as pose_channel"));
        read(part, key, series, 0);
    }
    return track;
}

class LogTrajectory final : public Trajectory {
public:
    LogTrajectory(std::shared_ptr<const Track> track, const Pose& frame, Time offset)
        : track_(std::move(track)), frame_(frame), offset_(offset)
    {
    }

    Motion at(Time time) const override
    {
        const auto part = [&](Part which) { return (*track_)[which].at(time - offset_); };
        const SampledCurve::Value x = part(X), y = part(Y), z = part(Z), yaw = part(Yaw);
        const Quat& turn = frame_.rotation;
        return {.pose = frame_ * Pose{{x.value, y.value, z.value}, Quat::fromYaw(yaw.value)},
                .velocity = turn * Vec3{x.rate, y.rate, z.rate},
                .angularVelocity = turn * Vec3{0, 0, yaw.rate},
                .acceleration = turn * Vec3{x.acceleration, y.acceleration, z.acceleration},
                .angularAcceleration = turn * Vec3{0, 0, yaw.acceleration}};
    }

    std::vector<Vec3> outline() const override
    {
        constexpr std::size_t mostPoints = 4000;
        const auto sampleCount = [](const SampledCurve& curve) { return curve.times().size(); };
        const std::vector<Time>& times = std::ranges::max_element(*track_, {}, sampleCount)->times();
        std::vector<Vec3> points;
        for (std::size_t i = 0; i + 1 < times.size(); i += times.size() / mostPoints + 1)
            points.push_back(at(times[i] + offset_).pose.position);
        points.push_back(at(times.back() + offset_).pose.position);
        return points;
    }

private:
    std::shared_ptr<const Track> track_;
    Pose frame_;
    Time offset_;
};

} // namespace

Schema logMotionProperties()
{
    return {
        prop::text("log", "", "The log to follow. The position and rotation place its frame.").as(Role::Log),
        prop::text("pose_channel", "",
                   "A channel of poses or positions. With no channel named, the first such is taken."),
        prop::text(channelKeys[X], "", "A channel that gives x alone."),
        prop::text(channelKeys[Y], "", "A channel that gives y alone."),
        prop::text(channelKeys[Z], "", "A channel that gives z alone."),
        prop::text(channelKeys[Yaw], "", "A channel that gives the heading, anticlockwise from +X."),
        prop::choice("length_unit", {"m", "cm", "mm", "in", "ft"},
                     "For x, y and z, where the log gives no unit."),
        prop::choice("angle_unit", {"rad", "deg"}, "For the heading, where the log gives no unit."),
    };
}

std::unique_ptr<Trajectory> logTrajectory(const Settings& object, RunContext& context)
{
    const ObjectLog log(object, context);
    auto track = context.services().cached<Track>(log.cacheKey("track", logMotionProperties()), {},
                                                  [&] { return readTrack(object, log); });
    return std::make_unique<LogTrajectory>(std::move(track), object.pose(), log.attached().offset);
}

} // namespace simwright::rig
