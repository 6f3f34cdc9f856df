#pragma once

#include <simwright/Math.h>

#include <span>

namespace simwright {

/// The exact symmetric Hausdorff distance between two sets of points.
/// NaN if either is empty, or has a point that is not finite.
double hausdorffDistance(std::span<const Vec3> a, std::span<const Vec3> b);

} // namespace simwright
