#pragma once

#include "core/coverage/Coverage.h"

namespace simwright::coverage {

/// A map that is blind wherever there is floor with room for a target at these heights.
Map freeFloor(const Layout& layout, const Heights& target, double cellSize);

} // namespace simwright::coverage
