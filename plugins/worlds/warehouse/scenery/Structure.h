#pragma once

#include <warehouse/layout/Layout.h>

namespace simwright::warehouse {

/// The floor, the walls and the shelves, as few boxes.
std::vector<Body> structureOf(const Layout& layout);

} // namespace simwright::warehouse
