#pragma once

#include "strategies/solving/JointSpace.h"

namespace simwright::armlab {

/// Swings every link towards the goal by the least common share that brings the effector as far out as the
/// goal is. Jacobian steps take thousands of iterations to pull the kinks out of a long chain.
/// The chain must have no mimic joints.
void stretch(Linkage& linkage, const JointSpace& space, JointValues& values);

} // namespace simwright::armlab
