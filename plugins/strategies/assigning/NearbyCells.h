#pragma once

#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// A list of cells, sorted into square tiles to find those near a place. It counts rows plus columns, and
/// knows nothing of walls.
class NearbyCells {
public:
    NearbyCells(const Grid& grid, std::span<const CellId> cells);

    /// The indices of the `count` nearest in the list, in no particular order. Ties go to the lower index.
    std::vector<std::size_t> nearest(CellId cell, std::size_t count) const;

private:
    struct Member {
        int row = 0;
        int column = 0;
        std::size_t index = 0;
    };

    const Grid& grid_;
    int tileSize_;
    int tileRows_;
    int tileColumns_;
    std::vector<std::vector<Member>> tiles_;
};

} // namespace simwright::warehouse
