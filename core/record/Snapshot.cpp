#include "core/record/Snapshot.h"

#include <simwright/Units.h>

#include <algorithm>

namespace simwright {
namespace {

/// More rays than this would hide the scene and add nothing.
constexpr std::size_t mostRaysDrawn = 360;

/// Where a range or a scan met something, in the sensor's frame.
std::vector<Vec3> hitPoints(const ChannelInfo& info, std::span<const double> values, double toMetres)
{
    std::vector<Vec3> points;
    for (int i = 0; i < info.width; ++i) {
        if (isValue(values[i]))
            points.push_back((info.meaning == Meaning::Scan ? info.beamDirection(i) : Vec3{1, 0, 0}) *
                             (values[i] * toMetres));
    }
    return points;
}

bool isDrawable(const ChannelInfo& info)
{
    return info.meaning == Meaning::Scan || (info.meaning == Meaning::Range && info.width == 1);
}

/// A beam's solid, ended where it meets something. Other shapes stay as they are.
Shape cutAt(Shape shape, double range)
{
    auto* geometry = std::get_if<Geometry>(&shape.figure);
    if (auto* cylinder = geometry ? std::get_if<Cylinder>(geometry) : nullptr) {
        const bool startsAtSensor = (shape.pose * Vec3{0, 0, -cylinder->height / 2}).length() < 1e-6;
        if (startsAtSensor && range < cylinder->height) {
            shape.pose.position = shape.pose.position * (range / cylinder->height);
            cylinder->height = range;
        }
    } else if (auto* mesh = geometry ? std::get_if<Mesh>(geometry) : nullptr;
               mesh && shape.pose.position.length() < 1e-6) {
        TriangleMesh cut = **mesh;
        for (Vec3& vertex : cut.vertices)
            vertex = vertex.normalized() * std::min(vertex.length(), range);
        *mesh = std::make_shared<TriangleMesh>(std::move(cut));
    }
    return shape;
}

class Composer {
public:
    Composer(const RunRecord& record, const Catalog& catalog, Time time,
             const std::vector<RealOverlay>& overlays)
        : record_(record), catalog_(catalog), overlays_(overlays)
    {
        snapshot_.time = time;
    }

    Snapshot compose()
    {
        const Time time = snapshot_.time;
        for (const BodyTrack& track : catalog_.bodies) {
            const Body& body = track.body;
            if (isAlive(track) && !std::holds_alternative<std::monostate>(body.geometry))
                snapshot_.shapes.push_back(
                    {body.geometry, poseAt(track, time), body.color, body.item, body.layer});
        }
        const auto later = std::ranges::upper_bound(catalog_.drawings, time, {}, &Drawing::time);
        if (later != catalog_.drawings.begin())
            std::ranges::copy(std::prev(later)->shapes, std::back_inserter(snapshot_.shapes));
        for (const MountTrack& mount : catalog_.mounts) {
            const BodyTrack* carrier = trackOf(mount.frame);
            if (!carrier || isAlive(*carrier))
                snapshot_.mounts.push_back({mount.name, poseAt(catalog_, mount.frame, time),
                                            carrier ? carrier->body.item : QString(),
                                            carrier && carrier->poses});
        }
        for (const SensorTrack& sensor : catalog_.sensors) {
            if (const BodyTrack* carrier = trackOf(sensor.mount); !carrier || isAlive(*carrier))
                addSensor(sensor);
        }
        return std::move(snapshot_);
    }

private:
    bool isAlive(const BodyTrack& track) const
    {
        return track.born <= snapshot_.time && snapshot_.time < track.died;
    }

    const BodyTrack* trackOf(const Attachment& frame) const
    {
        const auto index = static_cast<std::size_t>(frame.body);
        return index < catalog_.bodies.size() ? &catalog_.bodies[index] : nullptr;
    }

    Pose sensorPose(const SensorTrack& sensor, Time time) const
    {
        return poseAt(catalog_, sensor.mount, time) * sensor.pose;
    }

    /// In metres. Not a value unless the sensor has a range, and has met something.
    double trueRange(const SensorTrack& sensor) const
    {
        for (const QString& name : sensor.channels) {
            const Signal* truth = record_.store().find(name + truthSuffix);
            const std::size_t count = truth ? truth->countUpTo(snapshot_.time) : 0;
            if (count > 0 && truth->info().meaning == Meaning::Range && truth->info().width == 1)
                return conversion(truth->info().unit, "m").value_or(Conversion{})(truth->value(count - 1));
        }
        return noReturn;
    }

    void addSensor(const SensorTrack& sensor)
    {
        const Pose mountPose = poseAt(catalog_, sensor.mount, snapshot_.time);
        SensorMark mark{sensor.id, sensor.item, mountPose * sensor.pose, mountPose};
        const double range = trueRange(sensor);
        for (const Shape& whole : sensor.fieldOfView) {
            const Shape shape = isValue(range) && range > 0 ? cutAt(whole, range) : whole;
            snapshot_.shapes.push_back(
                {shape.figure, mark.pose * shape.pose, shape.color, {}, layers::beams});
        }
        for (const QString& name : sensor.channels) {
            const Signal* signal = record_.store().find(name);
            const std::size_t count = signal ? signal->countUpTo(snapshot_.time) : 0;
            if (count == 0)
                continue;
            if (mark.reading.isEmpty())
                mark.reading = describeReading(signal->info(), signal->values(count - 1));
            if (isDrawable(signal->info())) {
                addHits(*signal, count - 1, sensorPose(sensor, signal->time(count - 1) - sensor.latency));
                addRealHits(sensor, name);
            }
        }
        snapshot_.sensors.push_back(std::move(mark));
    }

    void addHits(const Signal& signal, std::size_t index, const Pose& pose)
    {
        const double toMetres = conversion(signal.info().unit, "m").value_or(Conversion{}).factor;
        std::vector<Vec3> points = hitPoints(signal.info(), signal.values(index), toMetres);
        const bool isScan = signal.info().meaning == Meaning::Scan;
        Lines rays{{}, isScan ? 1.0 : 1.5};
        for (std::size_t i = 0; i < points.size(); i += points.size() / (mostRaysDrawn + 1) + 1)
            rays.ends.insert(rays.ends.end(), {Vec3{}, points[i]});
        Color rayColor = simulatedColor;
        rayColor.alpha = isScan ? 36 : 200;
        snapshot_.shapes.push_back({std::move(rays), pose, rayColor, {}, layers::beams});
        snapshot_.shapes.push_back(
            {Points{std::move(points), isScan ? 4.0 : 7.0}, pose, simulatedColor, {}, layers::hits});
    }

    void addRealHits(const SensorTrack& sensor, const QString& channel)
    {
        for (const RealOverlay& overlay : overlays_) {
            const std::size_t count =
                overlay.simChannel == channel ? overlay.real->countUpTo(snapshot_.time - overlay.offset) : 0;
            if (count == 0)
                continue;
            ChannelInfo info = overlay.real->info();
            // A scan read from a plain table has no angles of its own.
            if (const ChannelInfo& sim = record_.store().find(channel)->info();
                info.meaning != Meaning::Scan) {
                if (sim.width != info.width)
                    continue;
                info = sim;
            }
            const Pose pose =
                sensorPose(sensor, overlay.real->time(count - 1) + overlay.offset - sensor.latency);
            Points points{hitPoints(info, overlay.real->values(count - 1), overlay.toMetres),
                          info.width > 1 ? 6.5 : 10.0};
            // Larger and beneath the simulated points, so that both show where they agree.
            snapshot_.shapes.insert(std::prev(snapshot_.shapes.end()),
                                    {std::move(points), pose, realColor, {}, layers::realHits});
        }
    }

    const RunRecord& record_;
    const Catalog& catalog_;
    const std::vector<RealOverlay>& overlays_;
    Snapshot snapshot_;
};

} // namespace

Snapshot snapshotAt(const RunRecord& record, Time time, const std::vector<RealOverlay>& overlays)
{
    return record.read(
        [&](const Catalog& catalog) { return Composer(record, catalog, time, overlays).compose(); });
}

QString describeReading(const ChannelInfo& info, std::span<const double> values)
{
    if (std::ranges::none_of(values, isValue))
        return std::ranges::any_of(values, isNoReturn) ? "no return" : "not sent";
    const QString unit = info.unit.isEmpty() ? QString() : ' ' + info.unit;
    const auto number = [](double value) {
        return isValue(value) ? QString::number(value, 'g', 4) : QString("none");
    };
    if (values.size() <= 4 && info.meaning != Meaning::Scan) {
        QStringList parts;
        std::ranges::transform(values, std::back_inserter(parts), number);
        return parts.join(", ") + unit;
    }
    double least = noReturn;
    for (const double value : values)
        least = isValue(value) ? std::min(least, value) : least;
    return QStringLiteral("%1 of %2, min %3")
        .arg(std::ranges::count_if(values, isValue))
        .arg(values.size())
        .arg(number(least) + unit);
}

} // namespace simwright
