#pragma once

#include <simwright/Random.h>
#include <simwright/warehouse/Grid.h>

#include <functional>

namespace simwright::warehouse {

/// A breadth-first search of the cells near one. Its cost does not depend on the size of the map.
class Flood {
public:
    struct Node {
        CellId cell = CellId::None;
        /// Its place in `nodes`.
        std::size_t parent = 0;
    };

    /// `next` gives the cell that a move leads to, or CellId::None.
    Flood(CellId from, std::size_t mostCells, const std::function<CellId(CellId, Heading)>& next);

    /// Nearest first, starting with `from`.
    const std::vector<Node>& nodes() const { return nodes_; }
    /// Without `from`.
    std::vector<CellId> pathTo(std::size_t node) const;

private:
    std::vector<Node> nodes_;
};

/// The way to a random cell in which a robot makes room: out of any narrow aisle, and up to `reach` moves
/// past the first junction. Empty if it is shut in.
std::vector<CellId> wayToRefuge(const Grid& grid, CellId from, std::span<const CellId> blocked, int reach,
                                Random& random);
/// The way to the farthest of the `cells` cells that are nearest.
std::vector<CellId> wayFurtherOn(const Grid& grid, CellId from, std::span<const CellId> blocked,
                                 std::size_t cells);

} // namespace simwright::warehouse
