#include "warehouse/benchmark/ShortestWay.h"

#include <cstdlib>
#include <utility>

namespace simwright::warehouse {

std::optional<int> ShortestWay::moves(CellId from, CellId to)
{
    ++search_;
    const int goalRow = grid_.rowOf(to);
    const int goalColumn = grid_.columnOf(to);
    // A move towards the goal keeps the Manhattan estimate of the whole way, and any other adds 2 to it,
    // so two stacks serve as the priority queue.
    std::vector<CellId> open{from};
    std::vector<CellId> later;
    int length = std::abs(goalRow - grid_.rowOf(from)) + std::abs(goalColumn - grid_.columnOf(from));
    for (; !open.empty(); std::swap(open, later), length += 2) {
        while (!open.empty()) {
            const CellId cell = open.back();
            open.pop_back();
            if (cell == to)
                return length;
            if (std::exchange(closedIn_[indexOf(cell)], search_) == search_)
                continue;
            const int down = goalRow - grid_.rowOf(cell);
            const int right = goalColumn - grid_.columnOf(cell);
            const std::array isTowardsGoal{0 < right, 0 < down, right < 0, down < 0};
            for (const Heading move : headings) {
                const CellId next = grid_.after(cell, move);
                if (next != CellId::None && closedIn_[indexOf(next)] != search_)
                    (isTowardsGoal[indexOf(move)] ? open : later).push_back(next);
            }
        }
    }
    return std::nullopt;
}

std::vector<int> regionsOf(const Grid& grid)
{
    std::vector<int> regions(grid.size());
    int count = 0;
    std::vector<CellId> open;
    const auto enter = [&](CellId cell) {
        if (grid.isFree(cell) && regions[indexOf(cell)] == 0) {
            regions[indexOf(cell)] = count;
            open.push_back(cell);
        }
    };
    for (std::size_t seed = 0; seed < grid.size(); ++seed) {
        ++count;
        enter(static_cast<CellId>(seed));
        while (!open.empty()) {
            const CellId cell = open.back();
            open.pop_back();
            for (const Heading side : headings)
                enter(grid.beside(cell, side));
        }
    }
    return regions;
}

} // namespace simwright::warehouse
