#pragma once

#include "core/record/RunRecord.h"

namespace simwright::coverage {

/// A working sensor at one instant.
struct Viewer {
    Pose pose;
    /// In the sensor's frame.
    Shapes fieldOfView;
    /// Its index in Layout::bodies. The sensor looks through it.
    BodyId carrier = BodyId::None;
    /// Those of its channels that are scans.
    std::vector<ChannelInfo> scans;
    /// A scan reaches at least this far, whatever its field of view shows.
    double farthestReturn = 0;
    /// A ranger reports its nearest echo alone, so all that is farther is hidden from it.
    double nearestEcho = noReturn;
    /// It measures ranges or takes pictures, so bodies hide things from it whatever its field's shape.
    bool needsLineOfSight = false;
};

/// All that coverage depends on at one instant. It refers to no record, so any thread may use it.
struct Layout {
    /// Each at its present pose.
    std::vector<Body> bodies;
    std::vector<Viewer> viewers;
    double floorZ = 0;
    /// Empty in a world without levels.
    std::optional<LevelId> level;
};

/// A level that the record lacks stands for the highest. Sensors with a fault are left out.
Layout layoutAt(const RunRecord& record, Time time, std::optional<LevelId> level = {});

} // namespace simwright::coverage
