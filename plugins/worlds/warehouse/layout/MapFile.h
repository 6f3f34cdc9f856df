#pragma once

#include "Layout.h"

namespace simwright::warehouse {

/// From a .map file or a ROS map, furnished if the settings ask for it. Throws InputError.
Layout floorFromFile(const Settings& floor);

/// The files that floorFromFile reads.
QStringList filesOf(const Settings& floor);

} // namespace simwright::warehouse
