#include "NearbyCells.h"

#include <algorithm>

namespace simwright::warehouse {

NearbyCells::NearbyCells(const Grid& grid, std::span<const CellId> cells)
    : grid_(grid),
      tileSize_(1 + static_cast<int>(std::sqrt(2 * grid.size() / (cells.size() + 1)))),
      tileRows_(grid.rows() / tileSize_ + 1),
      tileColumns_(grid.columns() / tileSize_ + 1),
      tiles_(static_cast<std::size_t>(tileRows_) * tileColumns_)
{
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Member member{grid.rowOf(cells[i]), grid.columnOf(cells[i]), i};
        tiles_[member.row / tileSize_ * tileColumns_ + member.column / tileSize_].push_back(member);
    }
}

std::vector<std::size_t> NearbyCells::nearest(CellId cell, std::size_t count) const
{
    const int row = grid_.rowOf(cell);
    const int column = grid_.columnOf(cell);
    std::vector<std::pair<int, std::size_t>> found;
    const auto addTile = [&](int tileRow, int tileColumn) {
        if (tileColumn < 0 || tileColumn >= tileColumns_)
            return;
        for (const Member& member : tiles_[tileRow * tileColumns_ + tileColumn])
            found.emplace_back(std::abs(member.row - row) + std::abs(member.column - column), member.index);
    };

    const int middleRow = row / tileSize_;
    const int middleColumn = column / tileSize_;
    for (int ring = 0; ring < std::max(tileRows_, tileColumns_) && count > 0; ++ring) {
        for (int y = std::max(0, middleRow - ring); y <= std::min(tileRows_ - 1, middleRow + ring); ++y) {
            const int step = std::abs(y - middleRow) == ring ? 1 : 2 * ring;
            for (int x = middleColumn - ring; x <= middleColumn + ring; x += step)
                addTile(y, x);
        }
        if (found.size() < count)
            continue;
        std::ranges::nth_element(found, found.begin() + static_cast<std::ptrdiff_t>(count - 1));
        found.resize(count);
        // Every cell of the next ring is farther than this.
        if (found.back().first <= ring * tileSize_)
            break;
    }
    std::vector<std::size_t> indices(found.size());
    std::ranges::transform(found, indices.begin(), [](const auto& each) { return each.second; });
    return indices;
}

} // namespace simwright::warehouse
