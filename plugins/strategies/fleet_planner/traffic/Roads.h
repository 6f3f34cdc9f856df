#pragma once

#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse::traffic {

/// The grid as a graph.
class Roads {
public:
    explicit Roads(const Grid& grid);

    const Grid& grid() const { return grid_; }
    std::size_t size() const { return after_.size(); }
    std::size_t freeCells() const { return freeCells_; }

    CellId after(CellId cell, Heading move) const { return after_[indexOf(cell)][indexOf(move)]; }
    CellId before(CellId cell, Heading move) const { return before_[indexOf(cell)][indexOf(move)]; }
    /// Between neighbours.
    Heading moveBetween(CellId from, CellId to) const;
    /// The moves from a cell in a dead-end branch to the branch's mouth. 0 for all other cells.
    int depthOf(CellId cell) const { return depths_[indexOf(cell)]; }

private:
    void findDeadEnds();

    const Grid& grid_;
    std::vector<std::array<CellId, 4>> after_;
    std::vector<std::array<CellId, 4>> before_;
    std::vector<int> depths_;
    std::size_t freeCells_ = 0;
};

/// 0, 1 or 2.
constexpr int turnsBetween(Heading from, Heading to)
{
    const int quarters = (static_cast<int>(to) - static_cast<int>(from)) & 3;
    return quarters == 3 ? 1 : quarters;
}

} // namespace simwright::warehouse::traffic
