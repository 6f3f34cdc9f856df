#include "Zones.h"

namespace simwright::warehouse {
namespace {

/// The free cells, in the order in which a depth-first search against the lanes is done with them.
std::vector<CellId> finishingOrder(const Grid& grid)
{
    std::vector<CellId> order;
    std::vector<bool> isSeen(grid.size());
    std::vector<std::pair<CellId, std::uint8_t>> path;
    const auto enter = [&](CellId cell) {
        if (grid.isFree(cell) && !isSeen[indexOf(cell)]) {
            isSeen[indexOf(cell)] = true;
            path.emplace_back(cell, 0);
        }
    };
    for (std::size_t root = 0; root < grid.size(); ++root) {
        enter(static_cast<CellId>(root));
        while (!path.empty()) {
            auto& [cell, tried] = path.back();
            if (tried < headings.size()) {
                enter(grid.before(cell, headings[tried++]));
            } else {
                order.push_back(cell);
                path.pop_back();
            }
        }
    }
    return order;
}

} // namespace

// Kosaraju's method. It finds each zone after all those that it leads to.
Zones::Zones(const Grid& grid) : zones_(grid.size(), ZoneId::None)
{
    List<ZoneId, std::size_t> sizes;
    std::vector<CellId> members;
    const std::vector<CellId> order = finishingOrder(grid);
    for (auto root = order.rbegin(); root != order.rend(); ++root) {
        if (zones_[*root] != ZoneId::None)
            continue;
        const ZoneId zone = zones_[*root] = sizes.nextId();
        ZoneId largest = ZoneId::None;
        members = {*root};
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (const Heading move : headings) {
                const CellId next = grid.after(members[i], move);
                if (next == CellId::None || zones_[next] == zone)
                    continue;
                if (zones_[next] == ZoneId::None) {
                    zones_[next] = zone;
                    members.push_back(next);
                } else if (const ZoneId ahead = largestAhead_[zones_[next]];
                           largest == ZoneId::None || sizes[ahead] > sizes[largest]) {
                    largest = ahead;
                }
            }
        }
        sizes.add(members.size());
        if (largest_ == ZoneId::None || members.size() > sizes[largest_])
            largest_ = zone;
        largestAhead_.add(largest != ZoneId::None && sizes[largest] > members.size() ? largest : zone);
    }
}

} // namespace simwright::warehouse
