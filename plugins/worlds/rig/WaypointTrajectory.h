#pragma once

#include "Trajectory.h"

#include <simwright/Settings.h>

namespace simwright::rig {

Schema waypointProperties();

/// From the object's position through its waypoints. Null if they lead nowhere.
std::unique_ptr<Trajectory> waypointTrajectory(const Settings& object);

} // namespace simwright::rig
