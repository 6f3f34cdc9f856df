#pragma once

#include <warehouse/layout/LayoutCheck.h>

namespace simwright::warehouse {

/// Lanes, parking places and areas as paint on the floor, and the names of areas and products.
Shapes markingsOf(const Layout& layout);

/// A mark on each cell that the check has found, and a few labels that say what the marks mean.
Shapes marksOf(const LayoutCheck& check, const Grid& grid);

} // namespace simwright::warehouse
