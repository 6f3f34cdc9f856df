#pragma once

#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// The fewest four-way moves between two cells of an empty floor, by A*. A search costs only the cells that
/// it visits.
class ShortestWay {
public:
    explicit ShortestWay(const Grid& grid) : grid_(grid), closedIn_(grid.size()) {}

    /// Empty if there is no way.
    std::optional<int> moves(CellId from, CellId to);

private:
    const Grid& grid_;
    /// The number of the last search that expanded each cell.
    std::vector<std::uint32_t> closedIn_;
    std::uint32_t search_ = 0;
};

/// For each cell, a number that it shares with the cells that walls do not part it from. Lanes are ignored.
std::vector<int> regionsOf(const Grid& grid);

} // namespace simwright::warehouse
