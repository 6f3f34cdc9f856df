#include "Layout.h"

#include "Block.h"
#include "Generator.h"
#include "MapFile.h"
#include "Painting.h"
#include "Starts.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace simwright::warehouse {
namespace {

Layout floorOf(const Settings& floor, Services& services)
{
    if (floor.text("source") == "painted")
        return sourceFloor(floor);
    // The editor reads the layout after every stroke, and a big map is slow to read.
    const auto fromFile = [&] {
        QJsonObject settings = floor.json();
        settings.remove("paint");
        const QString key = "warehouse floor " + QJsonDocument(settings).toJson(QJsonDocument::Compact);
        return *services.cached<Layout>(key, filesOf(floor), [&] { return sourceFloor(floor); });
    };
    Layout layout = floor.text("source") == "file" ? fromFile() : sourceFloor(floor);
    paintOver(layout, floor);
    return layout;
}

std::vector<CellId> cellsOf(const Settings& object, const Grid& grid)
{
    const Block block = Block::of(object);
    if (block.liesIn(grid))
        return block.cellsIn(grid);
    const bool startsInside = grid.cellAt(block.row, block.column) != CellId::None;
    throw InputError(object.problem(
        startsInside ? "size_cells" : "cell",
        QStringLiteral("row %1, column %2 is outside the floor, which has %3 rows and %4 columns")
            .arg(startsInside ? block.row + block.rows - 1 : block.row)
            .arg(startsInside ? block.column + block.columns - 1 : block.column)
            .arg(grid.rows())
            .arg(grid.columns())));
}

std::vector<CellId> accessTo(const Shelf& shelf, const Grid& grid)
{
    std::vector<CellId> access;
    for (const CellId cell : shelf.cells) {
        for (const Heading side : headings) {
            if (const CellId next = grid.beside(cell, side); grid.isFree(next))
                access.push_back(next);
        }
    }
    std::ranges::sort(access);
    access.erase(std::unique(access.begin(), access.end()), access.end());
    return access;
}

void addShelves(Layout& layout, const std::vector<Settings>& objects)
{
    for (const Settings& object : objects) {
        if (object.text("type") != "shelf")
            continue;
        layout.shelves.push_back(
            {object.text("id"), object.path(), productsOf(object), cellsOf(object, layout.grid), {}});
        for (const CellId cell : layout.shelves.back().cells)
            layout.setTile(cell, Tile::Shelving);
    }
    for (Shelf& shelf : layout.shelves)
        shelf.access = accessTo(shelf, layout.grid);
}

void addAreas(std::vector<Area>& areas, const QString& type, const Grid& grid,
              const std::vector<Settings>& objects)
{
    const auto isBlocked = [&](CellId cell) { return !grid.isFree(cell); };
    // A shelf may stand on an area that came with the floor.
    for (Area& area : areas)
        std::erase_if(area.cells, isBlocked);
    std::erase_if(areas, [](const Area& area) { return area.cells.empty(); });
    for (const Settings& object : objects) {
        if (object.text("type") != type)
            continue;
        std::vector<CellId> cells = cellsOf(object, grid);
        const QString corner = grid.nameOf(cells.front());
        std::erase_if(cells, isBlocked);
        if (cells.empty())
            throw InputError(
                object.problem("cell", "the area at " + corner + " is inside a wall or a shelf"));
        areas.push_back({object.text("id"), object.path(), std::move(cells)});
    }
}

} // namespace

void Layout::setTile(CellId cell, Tile tile)
{
    tiles.at(indexOf(cell)) = tile;
    grid.setBlocked(cell, blocks(tile));
    grid.setLane(cell, laneOf(tile));
}

Tile Layout::tileAt(CellId cell) const
{
    if (!tiles.empty())
        return tiles.at(indexOf(cell));
    if (!grid.isFree(cell))
        return Tile::Wall;
    return grid.laneAt(cell) ? laneTowards(*grid.laneAt(cell)) : Tile::Free;
}

std::vector<const Area*> Layout::areas() const
{
    std::vector<const Area*> all;
    for (const std::vector<Area>* kind : {&drops, &deliveries, &chargers}) {
        for (const Area& area : *kind)
            all.push_back(&area);
    }
    return all;
}

Layout sourceFloor(const Settings& floor)
{
    const QString source = floor.text("source");
    if (source == "painted")
        return paintedFloor(floor);
    return source == "generated" ? generatedFloor(floor) : floorFromFile(floor);
}

QStringList productsOf(const Settings& shelf)
{
    static const QRegularExpression separators("[,;|\\n]");
    QStringList products;
    for (const QString& piece : shelf.text("products").split(separators))
        products.append(piece.simplified());
    products.removeAll(QString());
    return products;
}

Layout readLayout(const Settings& world, Services& services)
{
    Layout layout = floorOf(world.group("floor"), services);
    const std::vector<Settings> objects = world.list("objects");
    addShelves(layout, objects);
    addAreas(layout.drops, "drop_area", layout.grid, objects);
    addAreas(layout.deliveries, "delivery_area", layout.grid, objects);
    addAreas(layout.chargers, "charger", layout.grid, objects);
    addRobots(layout, objects);
    return layout;
}

} // namespace simwright::warehouse
