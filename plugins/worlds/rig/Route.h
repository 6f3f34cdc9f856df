#pragma once

#include <simwright/Math.h>

#include <span>
#include <vector>

namespace simwright::rig {

struct RouteLimits {
    double speed = 0;
    /// Along the path, and again across it.
    double acceleration = 0;
    double cornerRadius = 0;
    /// In rad/s. It matters only if the body faces along the path.
    double turnRate = 0;
    bool facesPath = true;
};

/// A straight line or a circular arc.
struct Leg {
    Vec3 start;
    Vec3 tangent;
    /// Towards an arc's centre.
    Vec3 normal;
    double curvature = 0;
    double length = 0;
    double heading = 0;
    double headingPerMetre = 0;
    /// The index of the point that it leaves or rounds.
    std::size_t point = 0;
    /// It starts at the first point, or at a corner that is not rounded.
    bool startsAtRest = false;

    double topSpeed = 0;
    double entrySpeed = 0;
    double exitSpeed = 0;

    /// The motion at `distance` along it, turned about Z by its heading.
    Motion motionAt(double distance, double speed, double acceleration) const;
};

/// The quickest way through `points` within the limits, from rest to rest. Neighbouring points must differ.
std::vector<Leg> planRoute(std::span<const Vec3> points, const RouteLimits& limits);

} // namespace simwright::rig
