#pragma once

#include <simwright/armlab/Solver.h>

// The forward check, which alone says whether a target was reached.
namespace simwright::armlab {

struct Verdict {
    /// The effector in the world.
    Pose reached;
    /// Metres, and radians (0 with Aim::Position).
    double positionError = 0;
    double rotationError = 0;
    bool isWithinLimits = true;
    /// Both errors are within the tolerance, and every variable within its limits.
    bool isSolved = false;
    /// From the request's start: see totalRotation.
    double rotation = 0;
};

/// Throws std::runtime_error for an answer of the wrong length or with a value that is not a number, so call
/// it inside Bound::call.
Verdict check(const Chain& chain, const Request& request, const Answer& answer);

/// For choosing among effectors: a hit before a miss, then the smaller residual, then the less rotation.
bool isBetter(const Verdict& a, const Verdict& b);

} // namespace simwright::armlab
