#include "Graph.h"

#include <algorithm>

namespace simwright::warehouse::one_shot {

Graph::Graph(const Grid& grid, std::span<const CellId> blocked) : vertices_(grid.size(), noVertex)
{
    std::vector<bool> isBlocked(grid.size());
    for (const CellId cell : blocked)
        isBlocked.at(indexOf(cell)) = true;

    constexpr int tile = 16;
    for (int top = 0; top < grid.rows(); top += tile) {
        for (int left = 0; left < grid.columns(); left += tile) {
            for (int i = 0; i < tile * tile; ++i) {
                const Place place{top + i / tile, left + i % tile};
                const CellId cell = grid.cellAt(place.row, place.column);
                if (!grid.isFree(cell) || isBlocked[indexOf(cell)])
                    continue;
                vertices_[indexOf(cell)] = static_cast<Vertex>(cells_.size());
                cells_.push_back(cell);
                places_.push_back(place);
            }
        }
    }

    after_.resize(size());
    before_.resize(size());
    for (Vertex from = 0; from < size(); ++from) {
        for (const Heading heading : headings) {
            if (const Vertex to = vertexAt(grid.after(cells_[from], heading)); to != noVertex) {
                after_[from].add(to);
                before_[to].add(from);
            }
        }
    }
}

bool Graph::hasMove(Vertex from, Vertex to) const
{
    return std::ranges::count(after(from), to) > 0;
}

std::int64_t sumOfCosts(std::span<const Trip> trips, std::span<const Path> paths)
{
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < trips.size(); ++i)
        sum += trips[i].goal == noVertex ? 0 : std::ssize(paths[i]) - 1;
    return sum;
}

} // namespace simwright::warehouse::one_shot
