#include "LayoutCheck.h"

#include "Block.h"
#include "Zones.h"

#include <algorithm>
#include <map>
#include <set>

namespace simwright::warehouse {
namespace {

/// Yes or no for each cell. No for CellId::None.
class CellSet {
public:
    explicit CellSet(const Grid& grid, std::span<const CellId> cells = {}) : members_(grid.size())
    {
        for (const CellId cell : cells)
            insert(cell);
    }

    bool operator()(CellId cell) const { return cell != CellId::None && members_[indexOf(cell)]; }
    void insert(CellId cell) { members_[indexOf(cell)] = true; }
    void erase(CellId cell) { members_[indexOf(cell)] = false; }
    bool hasAnyOf(std::span<const CellId> cells) const
    {
        return std::ranges::any_of(cells, std::cref(*this));
    }

private:
    std::vector<bool> members_;
};

/// The neighbour that a robot can move to or come from, if it is among `cells`.
CellId linked(const Grid& grid, const CellSet& cells, CellId cell, Heading side)
{
    const CellId next = grid.beside(cell, side);
    const bool isLinked =
        cells(next) && (grid.after(cell, side) == next || grid.before(cell, opposite(side)) == next);
    return isLinked ? next : CellId::None;
}

CellSet reachableCells(const Layout& layout, const Zones& zones)
{
    std::set<ZoneId> workplaces;
    for (const RobotStart& robot : layout.robots)
        workplaces.insert(zones.workplaceFrom(robot.cell));
    if (workplaces.empty())
        workplaces.insert(zones.largest());
    return CellSet(layout.grid, cellsWhere(layout.grid, [&](CellId cell) {
                       return layout.grid.isFree(cell) && workplaces.contains(zones.at(cell));
                   }));
}

/// Takes away cells with fewer than two neighbours until there are none.
CellSet withoutDeadEnds(const Grid& grid, CellSet cells)
{
    std::vector<CellId> suspects = cellsWhere(grid, std::cref(cells));
    while (!suspects.empty()) {
        const CellId cell = suspects.back();
        suspects.pop_back();
        int neighbours = 0;
        CellId last = CellId::None;
        for (const Heading side : headings) {
            if (const CellId next = linked(grid, cells, cell, side); next != CellId::None) {
                ++neighbours;
                last = next;
            }
        }
        if (neighbours > 1 || !cells(cell))
            continue;
        cells.erase(cell);
        if (neighbours == 1)
            suspects.push_back(last);
    }
    return cells;
}

/// Tarjan's method: a move of the search tree is a bridge if nothing below it links to anything above.
CellSet bridgeEnds(const Grid& grid, const CellSet& cells)
{
    struct Visit {
        CellId cell;
        CellId parent;
        std::uint32_t earliestLink;
        std::uint8_t sidesTried = 0;
    };
    CellSet ends(grid);
    List<CellId, std::uint32_t> numbers(grid.size());
    std::uint32_t count = 0;
    std::vector<Visit> path;
    for (const CellId root : cellsWhere(grid, std::cref(cells))) {
        if (numbers[root] == 0)
            path.push_back({root, CellId::None, numbers[root] = ++count});
        while (!path.empty()) {
            Visit& top = path.back();
            if (top.sidesTried < headings.size()) {
                const CellId next = linked(grid, cells, top.cell, headings[top.sidesTried++]);
                if (next == CellId::None || next == top.parent)
                    continue;
                if (numbers[next] == 0)
                    path.push_back({next, top.cell, numbers[next] = ++count});
                else
                    top.earliestLink = std::min(top.earliestLink, numbers[next]);
                continue;
            }
            const Visit done = top;
            path.pop_back();
            if (path.empty())
                break;
            path.back().earliestLink = std::min(path.back().earliestLink, done.earliestLink);
            if (done.earliestLink > numbers[done.parent]) {
                ends.insert(done.cell);
                ends.insert(done.parent);
            }
        }
    }
    return ends;
}

/// Of each zone, the largest piece that robots can still drive round in while `parked` cells are taken.
CellSet openFloor(const Grid& grid, const Zones& zones, std::span<const CellId> parked)
{
    Grid crowded = grid;
    for (const CellId cell : parked)
        crowded.setBlocked(cell, true);
    const Zones pieces(crowded);
    const std::vector<CellId> vacant = cellsWhere(crowded, [&](CellId cell) { return crowded.isFree(cell); });
    List<ZoneId, std::size_t> sizes(vacant.size());
    std::map<ZoneId, ZoneId> largestOf;
    for (const CellId cell : vacant) {
        const ZoneId piece = pieces.at(cell);
        ZoneId& largest = largestOf.try_emplace(zones.at(cell), piece).first->second;
        if (++sizes[piece] > sizes[largest])
            largest = piece;
    }
    CellSet open(grid);
    for (const CellId cell : vacant) {
        if (pieces.at(cell) == largestOf[zones.at(cell)])
            open.insert(cell);
    }
    return open;
}

std::vector<CellId> findBlockingParking(const Layout& layout, const Zones& zones, const CellSet& isReachable)
{
    const Grid& grid = layout.grid;
    CellSet isHome(grid);
    // A lone robot is in nobody's way, and a benchmark's homes are goals.
    for (const RobotStart& robot : layout.robots) {
        if (layout.robots.size() > 1 && !layout.shelves.empty() && robot.home != CellId::None)
            isHome.insert(robot.home);
    }
    const auto isParked = [&](CellId cell) {
        return isReachable(cell) && (isHome(cell) || layout.tileAt(cell) == Tile::Parking);
    };
    const std::vector<CellId> parked = cellsWhere(grid, isParked);
    if (parked.empty())
        return {};
    const CellSet isOpen = openFloor(grid, zones, parked);
    const auto hasWayOut = [&](CellId cell) {
        return std::ranges::any_of(headings, [&](Heading move) { return isOpen(grid.after(cell, move)); }) &&
               std::ranges::any_of(headings, [&](Heading move) { return isOpen(grid.before(cell, move)); });
    };

    // From all that is shut off, spread until the parked robots that shut it off are met.
    CellSet isSeen(grid);
    CellSet isBlocking(grid);
    std::vector<CellId> frontier;
    const auto spreadTo = [&](CellId cell) {
        if (!isReachable(cell) || isOpen(cell) || isSeen(cell))
            return;
        if (isParked(cell) && hasWayOut(cell)) {
            isBlocking.insert(cell);
        } else {
            isSeen.insert(cell);
            frontier.push_back(cell);
        }
    };
    const auto need = [&](std::span<const CellId> anyOf) {
        if (!isOpen.hasAnyOf(anyOf))
            std::ranges::for_each(anyOf, spreadTo);
    };
    for (const Shelf& shelf : layout.shelves)
        need(shelf.access);
    // A robot may well park on a charger.
    for (const std::vector<Area>* areas : {&layout.drops, &layout.deliveries}) {
        for (const Area& area : *areas)
            need(area.cells);
    }
    for (const CellId cell : parked) {
        if (!hasWayOut(cell))
            spreadTo(cell);
    }
    while (!frontier.empty()) {
        const CellId cell = frontier.back();
        frontier.pop_back();
        for (const Heading side : headings)
            spreadTo(linked(grid, isReachable, cell, side));
    }
    return cellsWhere(grid, std::cref(isBlocking));
}

} // namespace

LayoutCheck::LayoutCheck(const Layout& layout)
{
    const Grid& grid = layout.grid;
    const Zones zones(grid);
    const CellSet isReachable = reachableCells(layout, zones);
    unreachable = cellsWhere(grid, [&](CellId cell) { return grid.isFree(cell) && !isReachable(cell); });
    for (const Shelf& shelf : layout.shelves) {
        if (!isReachable.hasAnyOf(shelf.access))
            unreachableShelves.push_back(&shelf);
    }
    for (const Area* area : layout.areas()) {
        if (!isReachable.hasAnyOf(area->cells))
            unreachableAreas.push_back(area);
    }

    const CellSet isThrough = withoutDeadEnds(grid, isReachable);
    CellSet isCharger(grid);
    for (const Area& charger : layout.chargers) {
        for (const CellId cell : charger.cells)
            isCharger.insert(cell);
    }
    deadEnds = cellsWhere(grid, [&](CellId cell) {
        return isReachable(cell) && !isThrough(cell) && !isCharger(cell) &&
               layout.tileAt(cell) != Tile::Parking;
    });
    bridges = cellsWhere(grid, bridgeEnds(grid, isThrough));
    blockingParking = findBlockingParking(layout, zones, isReachable);
}

} // namespace simwright::warehouse
