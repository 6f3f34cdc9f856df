#pragma once

#include <simwright/Math.h>

namespace simwright {

struct Snapping {
    bool enabled = true;
    double grid = 0.05;
    double angleDeg = 5;
    /// Where a sensor goes when it is placed from above, where the pointer gives no height.
    double height = 1;

    double length(double value) const
    {
        return enabled && grid > 0 ? std::round(value / grid) * grid : value;
    }
    Vec3 level(const Vec3& point) const { return {length(point.x), length(point.y), point.z}; }

    double angle(double valueDeg) const
    {
        return enabled && angleDeg > 0 ? std::round(valueDeg / angleDeg) * angleDeg : valueDeg;
    }

    /// Holding Ctrl does the opposite of the setting.
    Snapping invertedIf(bool invert) const { return {enabled != invert, grid, angleDeg, height}; }
};

} // namespace simwright
