#pragma once

#include <simwright/Settings.h>
#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// A rectangle of cells.
struct Block {
    int row = 0;
    int column = 0;
    int rows = 1;
    int columns = 1;

    /// From an object's "cell", and its "size_cells" if it has one. Throws InputError.
    static Block of(const Settings& object);

    bool operator==(const Block&) const = default;
    bool contains(int cellRow, int cellColumn) const;
    bool liesIn(const Grid& grid) const;
    /// Row by row, without those outside the grid.
    std::vector<CellId> cellsIn(const Grid& grid) const;
};

/// A setting of two whole numbers. Throws InputError.
std::pair<int, int> wholePair(const Settings& settings, const QString& key);

/// Covers each cell once, with few blocks. `cells` are in ascending order.
std::vector<Block> mergedBlocks(const Grid& grid, std::span<const CellId> cells);

/// In ascending order.
template <class Wanted>
std::vector<CellId> cellsWhere(const Grid& grid, Wanted wanted)
{
    std::vector<CellId> cells;
    for (std::size_t index = 0; index < grid.size(); ++index) {
        if (wanted(static_cast<CellId>(index)))
            cells.push_back(static_cast<CellId>(index));
    }
    return cells;
}

} // namespace simwright::warehouse
