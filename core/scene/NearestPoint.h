#pragma once

#include "core/scene/Intersect.h"

// The nearest point of a surface to a point, exactly.
namespace simwright {

/// For a box, a cylinder or a sphere, in its own frame. The distance is negative inside it.
Contact nearestOn(const Geometry& solid, const Vec3& point);
Vec3 nearestOn(const Triangle& triangle, const Vec3& point);

} // namespace simwright
