#pragma once

#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse::traffic {

/// A small part of the floor with one way in and out, such as a dead-end aisle or a room behind a door.
struct Pocket {
    /// The cell before its entrance.
    CellId mouth = CellId::None;
    std::vector<CellId> cells;
};

/// Those of 2 to `mostCells` cells that lie in no other.
std::vector<Pocket> findPockets(const Grid& grid, std::size_t mostCells);

} // namespace simwright::warehouse::traffic
