#pragma once

#include <simwright/racing/Track.h>

namespace simwright::racing {

/// A point that the centre line passes through.
struct TrackPoint {
    Vec3 position;
    double leftWidth = 6;
    double rightWidth = 6;
    /// In radians, positive where the left edge is the higher.
    double banking = 0;
};

/// What a track made from points has all the way round.
struct TrackStyle {
    Surface road{.name = "asphalt", .friction = 1.2};
    Surface runOff{.name = "grass", .friction = 0.4, .rollingResistance = 0.01};
    Surface barrier{.name = "barrier", .friction = 0};
    /// A flat kerb with the road's grip.
    double kerbWidth = 1;
    double runOffWidth = 6;
    double barrierHeight = 1;
};

/// The smooth closed road (a periodic cubic spline) through `points`, which start at the start line.
/// Repeated points are dropped. Throws InputError, naming `file`, if fewer than three are left or one is
/// unusable.
Track trackThrough(std::vector<TrackPoint> points, const TrackStyle& style = {}, const QString& file = {});

} // namespace simwright::racing
