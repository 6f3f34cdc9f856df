#include "Furnishing.h"

#include "Block.h"
#include "Generator.h"
#include "Scatter.h"
#include "Zones.h"

#include <algorithm>

namespace simwright::warehouse {
namespace {

/// The cells of the lowest ranks, scattered within each.
template <class Rank>
std::vector<CellId> best(std::vector<CellId> cells, qint64 count, Rank rank)
{
    std::vector<std::pair<int, CellId>> ranked;
    for (const CellId cell : scattered(std::move(cells)))
        ranked.emplace_back(rank(cell), cell);
    std::ranges::stable_sort(ranked, {}, &std::pair<int, CellId>::first);
    std::vector<CellId> chosen;
    for (qint64 i = 0; i < std::min<qint64>(count, std::ssize(ranked)); ++i)
        chosen.push_back(ranked[i].second);
    std::ranges::sort(chosen);
    return chosen;
}

} // namespace

void furnish(Layout& layout, const Settings& floor)
{
    const Grid& grid = layout.grid;
    const Zones zones(grid);
    const auto isOpen = [&](CellId cell) { return grid.isFree(cell) && zones.at(cell) == zones.largest(); };
    const auto openSides = [&](CellId cell) {
        return std::ranges::count_if(headings, [&](Heading side) { return isOpen(grid.beside(cell, side)); });
    };
    // A robot that stops to handle an item should be neither in a doorway nor in a dead end.
    const auto isRoomy = [&](CellId cell) {
        return isOpen(cell) && openSides(cell) >= 3 && canBeBypassed(grid, cell);
    };

    const qint64 docks = floor.integer("delivery_areas");
    const std::vector<CellId> open = cellsWhere(grid, isOpen);
    if (std::ssize(open) < docks)
        throw InputError(
            floor.problem("delivery_areas",
                          QStringLiteral("the map has only %1 free cells in one piece").arg(open.size())));
    const auto dockRank = [&](CellId cell) {
        return layout.tileAt(cell) == Tile::Station ? 0 : (isRoomy(cell) ? 1 : 2);
    };
    for (const CellId cell : best(open, docks, dockRank))
        layout.deliveries.push_back({"dock" + QString::number(layout.deliveries.size() + 1), {}, {cell}});

    const qint64 products = floor.integer("products");
    const auto shelfRank = [&](CellId cell) {
        const bool hasRoom =
            std::ranges::any_of(headings, [&](Heading side) { return isRoomy(grid.beside(cell, side)); });
        return layout.tileAt(cell) == Tile::Shelving ? 0 : (hasRoom ? 1 : 2);
    };
    std::vector<CellId> places =
        cellsWhere(grid, [&](CellId cell) { return !grid.isFree(cell) && openSides(cell) > 0; });
    // A map without any wall gets shelves that stand alone, on cells that are three apart.
    if (places.empty()) {
        places = cellsWhere(grid, [&](CellId cell) {
            const auto isHere = [&](const Area& area) { return area.cells.front() == cell; };
            return grid.rowOf(cell) % 3 == 1 && grid.columnOf(cell) % 3 == 1 && isRoomy(cell) &&
                   std::ranges::none_of(layout.deliveries, isHere);
        });
    }
    for (const CellId cell : best(std::move(places), products, shelfRank)) {
        layout.setTile(cell, Tile::Shelving);
        layout.shelves.push_back(
            {.id = "rack" + QString::number(layout.shelves.size() + 1), .cells = {cell}});
    }
    dealProducts(layout.shelves, static_cast<int>(products));
}

} // namespace simwright::warehouse
