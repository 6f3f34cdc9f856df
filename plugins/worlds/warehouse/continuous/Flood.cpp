#include "warehouse/continuous/Flood.h"

#include <algorithm>
#include <unordered_set>

namespace simwright::warehouse {
namespace {

Flood driveFrom(const Grid& grid, CellId from, std::span<const CellId> blocked, std::size_t mostCells)
{
    return {from, mostCells, [&](CellId cell, Heading move) {
                const CellId to = grid.after(cell, move);
                return std::ranges::find(blocked, to) == blocked.end() ? to : CellId::None;
            }};
}

} // namespace

Flood::Flood(CellId from, std::size_t mostCells, const std::function<CellId(CellId, Heading)>& next)
    : nodes_{{from, 0}}
{
    std::unordered_set<CellId> seen{from, CellId::None};
    for (std::size_t i = 0; i < nodes_.size() && nodes_.size() < mostCells; ++i) {
        for (const Heading move : headings) {
            if (const CellId cell = next(nodes_[i].cell, move); seen.insert(cell).second)
                nodes_.push_back({cell, i});
        }
    }
}

std::vector<CellId> Flood::pathTo(std::size_t node) const
{
    std::vector<CellId> path;
    for (; node != 0; node = nodes_[node].parent)
        path.push_back(nodes_[node].cell);
    std::ranges::reverse(path);
    return path;
}

std::vector<CellId> wayToRefuge(const Grid& grid, CellId from, std::span<const CellId> blocked, int reach,
                                Random& random)
{
    constexpr std::size_t mostCells = 200;
    const Flood flood = driveFrom(grid, from, blocked, mostCells);
    const auto isJunction = [&](CellId cell) {
        return std::ranges::count_if(headings,
                                     [&](Heading side) { return grid.isFree(grid.beside(cell, side)); }) > 2;
    };

    const std::vector<Flood::Node>& nodes = flood.nodes();
    std::vector<int> pastJunction(nodes.size());
    std::vector<std::size_t> refuges;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const std::size_t parent = nodes[i].parent;
        if (pastJunction[parent] > 0 || isJunction(nodes[parent].cell))
            pastJunction[i] = pastJunction[parent] + 1;
        if (pastJunction[i] > 0 && pastJunction[i] <= reach)
            refuges.push_back(i);
    }
    return refuges.empty() ? std::vector<CellId>{} : flood.pathTo(refuges[random.below(refuges.size())]);
}

std::vector<CellId> wayFurtherOn(const Grid& grid, CellId from, std::span<const CellId> blocked,
                                 std::size_t cells)
{
    const Flood flood = driveFrom(grid, from, blocked, cells);
    return flood.pathTo(flood.nodes().size() - 1);
}

} // namespace simwright::warehouse
