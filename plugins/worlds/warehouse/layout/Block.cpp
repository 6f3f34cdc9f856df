#include "Block.h"

#include <QHash>

#include <algorithm>
#include <tuple>

namespace simwright::warehouse {

std::pair<int, int> wholePair(const Settings& settings, const QString& key)
{
    const Vec3 pair = settings.vector(key);
    if (pair.x != std::floor(pair.x) || pair.y != std::floor(pair.y))
        throw InputError(settings.problem(key, "cells are counted in whole numbers"));
    return {static_cast<int>(pair.x), static_cast<int>(pair.y)};
}

Block Block::of(const Settings& object)
{
    Block block;
    std::tie(block.row, block.column) = wholePair(object, "cell");
    if (object.json().contains("size_cells"))
        std::tie(block.rows, block.columns) = wholePair(object, "size_cells");
    return block;
}

bool Block::contains(int cellRow, int cellColumn) const
{
    return cellRow >= row && cellRow < row + rows && cellColumn >= column && cellColumn < column + columns;
}

bool Block::liesIn(const Grid& grid) const
{
    return row >= 0 && column >= 0 && row + rows <= grid.rows() && column + columns <= grid.columns();
}

std::vector<CellId> Block::cellsIn(const Grid& grid) const
{
    std::vector<CellId> cells;
    for (int y = std::max(row, 0); y < std::min(row + rows, grid.rows()); ++y) {
        for (int x = std::max(column, 0); x < std::min(column + columns, grid.columns()); ++x)
            cells.push_back(grid.cellAt(y, x));
    }
    return cells;
}

// Each run of cells along a row lengthens the block above it, if that has the same columns.
std::vector<Block> mergedBlocks(const Grid& grid, std::span<const CellId> cells)
{
    std::vector<Block> blocks;
    QHash<int, std::size_t> latestAtColumn;
    for (std::size_t next = 0; next < cells.size();) {
        Block run{grid.rowOf(cells[next]), grid.columnOf(cells[next])};
        while (++next < cells.size() && cells[next] == grid.cellAt(run.row, run.column + run.columns))
            ++run.columns;
        const auto latest = latestAtColumn.constFind(run.column);
        Block* above = latest == latestAtColumn.cend() ? nullptr : &blocks[*latest];
        if (above && above->columns == run.columns && above->row + above->rows == run.row) {
            ++above->rows;
        } else {
            latestAtColumn.insert(run.column, blocks.size());
            blocks.push_back(run);
        }
    }
    return blocks;
}

} // namespace simwright::warehouse
