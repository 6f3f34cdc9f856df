#pragma once

#include "Layout.h"

namespace simwright::cardeck {

/// Lays the queues and roads out in line with the ship, beyond its loading end. The site must have a ship.
Port planPort(const Site& site, const Ship& ship, double queueLength);

} // namespace simwright::cardeck
