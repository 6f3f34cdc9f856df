#pragma once

#include "Trajectory.h"

#include <simwright/RunContext.h>
#include <simwright/Settings.h>

namespace simwright::rig {

Schema logMotionProperties();

/// Follows the poses of an attached log, whose frame the object's position and rotation place.
std::unique_ptr<Trajectory> logTrajectory(const Settings& object, RunContext& context);

} // namespace simwright::rig
