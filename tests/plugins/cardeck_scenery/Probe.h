#pragma once

#include "core/scenario/Validation.h"
#include "core/scene/Intersect.h"
#include "tests/support/host/Host.h"

namespace simwright::testing {

/// The distance to the first of the bodies that a ray meets, or infinity.
inline double rangeAmong(const std::vector<Body>& bodies, const Vec3& origin, const Vec3& direction)
{
    double nearest = std::numeric_limits<double>::infinity();
    for (const Body& body : bodies) {
        const Pose toBody = body.pose.inverse();
        if (const auto hit = intersect(body.geometry, {toBody * origin, toBody.rotation * direction, 1e4}))
            nearest = std::min(nearest, hit->distance);
    }
    return nearest;
}

/// The height of the highest surface over a point, or minus infinity.
inline double heightAmong(const std::vector<Body>& bodies, double x, double y)
{
    return 100 - rangeAmong(bodies, {x, y, 100}, {0, 0, -1});
}

inline Settings worldOf(const QJsonObject& scenario)
{
    return validate({scenario, "test", "/"}, builtinRegistry()).orThrow().group("world");
}

} // namespace simwright::testing
