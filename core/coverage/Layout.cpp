#include "core/coverage/Layout.h"

#include <simwright/Units.h>

#include <algorithm>

namespace simwright::coverage {
namespace {

bool hasFault(const SensorTrack& sensor, Time time)
{
    const auto later = std::ranges::upper_bound(sensor.faults, time, {}, &Since<Fault>::time);
    return later != sensor.faults.begin() && std::prev(later)->value != Fault::None;
}

void addChannel(Viewer& viewer, const Signal& truth, Time time)
{
    const ChannelInfo& info = truth.info();
    const bool isScan = info.meaning == Meaning::Scan;
    const bool isRange = info.meaning == Meaning::Range;
    viewer.needsLineOfSight |= isScan || isRange || info.meaning == Meaning::Image;
    if (isScan)
        viewer.scans.push_back(info);
    if (truth.size() == 0 || !(isScan || isRange))
        return;
    // Before its first sample, a sensor is taken to see what it will see then.
    const std::span<const double> values = truth.values(std::max<std::size_t>(truth.countUpTo(time), 1) - 1);
    const Conversion toMetres = conversion(info.unit, "m").value_or(Conversion{});
    for (const double value : values) {
        if (isValue(value) && isScan)
            viewer.farthestReturn = std::max(viewer.farthestReturn, toMetres(value));
        else if (isValue(value) && info.width == 1)
            viewer.nearestEcho = toMetres(value);
    }
}

Viewer viewerOf(const SensorTrack& sensor, const SignalStore& store, Time time)
{
    Viewer viewer{.fieldOfView = sensor.fieldOfView};
    int ranges = 0;
    for (const QString& name : sensor.channels) {
        if (const Signal* truth = store.find(name + truthSuffix)) {
            addChannel(viewer, *truth, time + sensor.latency);
            ranges += truth->info().meaning == Meaning::Range ? 1 : 0;
        }
    }
    // Nothing says which part of the field each of several ranges belongs to.
    if (ranges > 1)
        viewer.nearestEcho = noReturn;
    return viewer;
}

} // namespace

Layout layoutAt(const RunRecord& record, Time time, std::optional<LevelId> level)
{
    return record.read([&](const Catalog& catalog) {
        Layout layout;
        if (!catalog.levels.empty()) {
            const std::size_t index =
                std::min(static_cast<std::size_t>(level.value_or(LevelId::Every)), catalog.levels.size() - 1);
            layout.level = static_cast<LevelId>(index);
            layout.floorZ = catalog.levels[index].floorZ;
        }
        std::vector<BodyId> placeOf;
        for (const BodyTrack& track : catalog.bodies) {
            const bool isAlive = track.born <= time && time < track.died;
            placeOf.push_back(isAlive ? static_cast<BodyId>(layout.bodies.size()) : BodyId::None);
            if (isAlive)
                layout.bodies.emplace_back(track.body).pose = poseAt(track, time);
        }
        for (const SensorTrack& sensor : catalog.sensors) {
            const auto carrier = static_cast<std::size_t>(sensor.mount.body);
            const bool isCarried = carrier < placeOf.size();
            if (hasFault(sensor, time) || (isCarried && placeOf[carrier] == BodyId::None))
                continue;
            Viewer& viewer = layout.viewers.emplace_back(viewerOf(sensor, record.store(), time));
            viewer.pose = poseAt(catalog, sensor.mount, time) * sensor.pose;
            viewer.carrier = isCarried ? placeOf[carrier] : BodyId::None;
        }
        return layout;
    });
}

} // namespace simwright::coverage
