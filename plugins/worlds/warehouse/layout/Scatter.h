#pragma once

#include <simwright/warehouse/Grid.h>

// For putting things on a floor where nobody has said where.
namespace simwright::warehouse {

/// In an order that looks random, but depends only on the cells.
std::vector<CellId> scattered(std::vector<CellId> cells);

/// Whether the free cells beside this one are still joined round it, if it is blocked.
bool canBeBypassed(const Grid& grid, CellId cell);

} // namespace simwright::warehouse
