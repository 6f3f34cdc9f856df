#pragma once

#include <simwright/Math.h>

#include <span>
#include <vector>

namespace simwright::racing {

/// A cut across the road, which a line must pass between two offsets.
struct Gate {
    Vec3 centre;
    /// Level, and of unit length.
    Vec3 left;
    double low = 0;
    double high = 0;
};

/// What a closed line costs: `bending` times its integral of squared curvature, plus `length` times its own.
struct LineCost {
    double bending = 0;
    double length = 0;
};

/// The offsets, one a gate, of the cheapest closed line through at least five gates. Heights play no part.
std::vector<double> cheapestOffsets(std::span<const Gate> gates, const LineCost& cost);

} // namespace simwright::racing
