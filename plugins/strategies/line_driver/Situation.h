#pragma once

#include "racing/lines/SpeedProfile.h"

namespace simwright::racing {

/// The car on its track, as worked out from its sensors. SI units.
struct Situation {
    TrackPlace place;
    TrackSection road;
    Vec3 position;
    double yaw = 0;
    double yawRate = 0;
    /// Forwards.
    double speed = 0;
    /// The angle from the nose to the direction of travel, positive to the left.
    double sideslip = 0;
    /// Seconds since the last readings.
    double elapsed = 0;
    /// The most acceleration that the tyres give here, at this speed.
    double grip = 0;
};

/// `before` is null for the first readings of a race.
Situation situationOf(const Sensors& sensors, const Briefing& briefing, const Situation* before,
                      double elapsed);

} // namespace simwright::racing
