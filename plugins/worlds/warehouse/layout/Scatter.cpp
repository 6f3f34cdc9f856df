#include "Scatter.h"

#include <algorithm>

namespace simwright::warehouse {

std::vector<CellId> scattered(std::vector<CellId> cells)
{
    // Multiplying by an odd number and folding the halves are both one-to-one, so no two cells tie.
    std::ranges::sort(cells, {}, [](CellId cell) {
        std::uint64_t bits = indexOf(cell) + 1;
        for (int round = 0; round < 2; ++round) {
            bits *= 0x9e3779b97f4a7c15;
            bits ^= bits >> 32;
        }
        return bits;
    });
    return cells;
}

bool canBeBypassed(const Grid& grid, CellId cell)
{
    int sides = 0;
    int joins = 0;
    for (const Heading side : headings) {
        const CellId next = grid.beside(cell, side);
        if (!grid.isFree(next))
            continue;
        ++sides;
        const Heading right = turned(side, 1);
        joins += grid.isFree(grid.beside(next, right)) && grid.isFree(grid.beside(cell, right)) ? 1 : 0;
    }
    return sides - joins <= 1;
}

} // namespace simwright::warehouse
