#include "CarPath.h"

namespace simwright::racing {

Motion CarPath::at(double share, double seconds) const
{
    const Vec3 angles = to_.rollPitchYaw - from_.rollPitchYaw;
    const Vec3 turn{wrapAngle(angles.x), wrapAngle(angles.y), wrapAngle(angles.z)};
    const Vec3 attitude = from_.rollPitchYaw + turn * share;
    const Vec3 change = to_.velocity - from_.velocity;

    // A parabola through both positions. A cubic through the velocities too would turn the engine's rounding
    // into false acceleration.
    Motion motion;
    motion.pose = {from_.position + (to_.position - from_.position) * share +
                       change * (seconds * share * (share - 1) / 2),
                   Quat::fromRollPitchYaw(attitude)};
    motion.velocity = from_.velocity + change * share;
    motion.acceleration = change / seconds;
    const Vec3 pitchAxis{-std::sin(attitude.z), std::cos(attitude.z), 0};
    motion.angularVelocity =
        (motion.pose.forward() * turn.x + pitchAxis * turn.y + Vec3{0, 0, turn.z}) / seconds;
    return motion;
}

Placement standingAt(const Track& track, double station, double offset)
{
    constexpr double rideHeight = 0.345;
    const TrackPlace place = track.placeAt(station, offset);
    return {track.point(place) + Vec3{0, 0, rideHeight}, {0, 0, track.section(place).heading}};
}

Placement parkedAt(const Track& track, double station)
{
    constexpr double clearance = 4;
    const TrackPlace place = track.placeAt(station);
    const TrackPiece& piece = track.pieces[place.piece];
    const bool onLeft = piece.curvature < 0;
    const double reach = (onLeft ? piece.leftWidth : piece.rightWidth).at(place.share) +
                         (onLeft ? piece.left : piece.right).room(place.share) + clearance;
    return standingAt(track, station, onLeft ? reach : -reach);
}

} // namespace simwright::racing
