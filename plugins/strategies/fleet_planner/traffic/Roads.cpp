#include "Roads.h"

#include <algorithm>

namespace simwright::warehouse::traffic {

Roads::Roads(const Grid& grid) : grid_(grid), after_(grid.size()), before_(grid.size()), depths_(grid.size())
{
    for (std::size_t i = 0; i < grid.size(); ++i) {
        const auto cell = static_cast<CellId>(i);
        const bool isFree = grid.isFree(cell);
        freeCells_ += isFree ? 1 : 0;
        for (const Heading move : headings) {
            after_[i][indexOf(move)] = isFree ? grid.after(cell, move) : CellId::None;
            before_[i][indexOf(move)] = isFree ? grid.before(cell, move) : CellId::None;
        }
    }
    findDeadEnds();
}

Heading Roads::moveBetween(CellId from, CellId to) const
{
    const std::array<CellId, 4>& exits = after_[indexOf(from)];
    return static_cast<Heading>(std::ranges::find(exits, to) - exits.begin());
}

void Roads::findDeadEnds()
{
    std::vector<bool> isPeeled(size());
    const auto neighboursOf = [&](CellId cell) {
        std::vector<CellId> cells;
        for (const Heading side : headings) {
            const CellId other = grid_.beside(cell, side);
            if (grid_.isFree(other) && !isPeeled[indexOf(other)])
                cells.push_back(other);
        }
        return cells;
    };

    // Cells with one neighbour are peeled off, each with the cell that it hung from, until only loops are
    // left.
    std::vector<std::pair<CellId, CellId>> peeled;
    for (std::size_t i = 0; i < size(); ++i) {
        for (auto cell = static_cast<CellId>(i); grid_.isFree(cell) && !isPeeled[indexOf(cell)];) {
            const std::vector<CellId> neighbours = neighboursOf(cell);
            if (neighbours.size() != 1)
                break;
            isPeeled[indexOf(cell)] = true;
            peeled.emplace_back(cell, neighbours.front());
            cell = neighbours.front();
        }
    }
    for (auto link = peeled.rbegin(); link != peeled.rend(); ++link)
        depths_[indexOf(link->first)] = depthOf(link->second) + 1;
}

} // namespace simwright::warehouse::traffic
