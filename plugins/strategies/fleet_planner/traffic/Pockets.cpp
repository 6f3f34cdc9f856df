#include "Pockets.h"

#include <algorithm>

namespace simwright::warehouse::traffic {
namespace {

constexpr std::size_t unvisited = std::numeric_limits<std::size_t>::max();

struct Visit {
    CellId cell = CellId::None;
    std::size_t parent = 0;
    /// Of its subtree, which follows it in the list.
    std::size_t size = 1;
    /// The earliest visit that its subtree touches, other than by the link to its parent.
    std::size_t earliest = 0;
    std::size_t sidesTried = 0;
};

/// Depth first. `numbers` gives each cell's place in the list.
std::vector<Visit> visitAll(const Grid& grid, CellId root, std::vector<std::size_t>& numbers)
{
    std::vector<Visit> visits{{root}};
    numbers[indexOf(root)] = 0;
    for (std::size_t at = 0; at != 0 || visits[0].sidesTried < headings.size();) {
        Visit& visit = visits[at];
        if (visit.sidesTried == headings.size()) {
            at = visit.parent;
            visits[at].size += visit.size;
            visits[at].earliest = std::min(visits[at].earliest, visit.earliest);
            continue;
        }
        const CellId next = grid.beside(visit.cell, headings[visit.sidesTried++]);
        if (!grid.isFree(next))
            continue;
        if (std::size_t& number = numbers[indexOf(next)]; number == unvisited) {
            number = visits.size();
            visits.push_back({next, at, 1, number});
            at = number;
        } else if (number != visit.parent) {
            visit.earliest = std::min(visit.earliest, number);
        }
    }
    return visits;
}

} // namespace

std::vector<Pocket> findPockets(const Grid& grid, std::size_t mostCells)
{
    std::vector<Pocket> pockets;
    std::vector<std::size_t> firstNumbers(grid.size(), unvisited);
    std::vector<std::size_t> numbers(grid.size(), unvisited);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        if (!grid.isFree(static_cast<CellId>(i)) || firstNumbers[i] != unvisited)
            continue;
        // The last cell with over half of the region below it lies in no pocket, and so can be the root.
        const std::vector<Visit> first = visitAll(grid, static_cast<CellId>(i), firstNumbers);
        const auto centre = std::find_if(first.rbegin(), first.rend(),
                                         [&](const Visit& visit) { return 2 * visit.size > first.size(); });
        const std::vector<Visit> visits = visitAll(grid, centre->cell, numbers);
        for (std::size_t at = 1; at < visits.size(); ++at) {
            const Visit& visit = visits[at];
            if (visit.earliest < at || visit.size < 2 || visit.size > std::min(mostCells, visits.size() / 4))
                continue;
            Pocket& pocket = pockets.emplace_back(Pocket{visits[visit.parent].cell});
            for (const Visit& inner : std::span(visits).subspan(at, visit.size))
                pocket.cells.push_back(inner.cell);
            at += visit.size - 1;
        }
    }
    return pockets;
}

} // namespace simwright::warehouse::traffic
