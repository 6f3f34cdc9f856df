#include "Tools.h"

#include "Stroke.h"

#include <warehouse/layout/Starts.h>
#include <warehouse/scenery/Palette.h>

#include <QSet>

#include <algorithm>
#include <set>

namespace simwright::warehouse {
namespace {

/// Walls leave starts alone, which they would make an error.
Patch paintAll(Stroke& stroke, const std::vector<CellId>& cells, Tile tile)
{
    for (const CellId cell : cells) {
        if (!blocks(tile) || !stroke.objectAt(cell, "robot"))
            stroke.paint(cell, tile);
    }
    return stroke.painting();
}

std::vector<CellId> freeCellsOf(const Stroke& stroke, std::vector<CellId> cells)
{
    std::erase_if(cells, [&](CellId cell) { return !stroke.isFree(cell); });
    return cells;
}

/// For what can only go on a free cell. A stroke that misses the floor is no fault.
std::vector<CellId> placesAmong(const Stroke& stroke, const std::vector<CellId>& cells)
{
    std::vector<CellId> places = freeCellsOf(stroke, cells);
    if (places.empty() && !cells.empty())
        throw InputError({}, {}, "That needs a free cell, and a wall or a shelf is in the way.");
    return places;
}

Patch paintWall(Stroke& stroke)
{
    return paintAll(stroke, stroke.cells(), Tile::Wall);
}

Patch drawRoom(Stroke& stroke)
{
    const Grid& grid = stroke.grid();
    const Block room = stroke.block();
    const Block inside{room.row + 1, room.column + 1, room.rows - 2, room.columns - 2};
    std::vector<CellId> cells = room.cellsIn(grid);
    std::erase_if(cells, [&](CellId cell) { return inside.contains(grid.rowOf(cell), grid.columnOf(cell)); });
    return paintAll(stroke, cells, Tile::Wall);
}

Patch paintFree(Stroke& stroke)
{
    return paintAll(stroke, stroke.cells(), Tile::Free);
}

Patch clearBlock(Stroke& stroke)
{
    return paintAll(stroke, stroke.block().cellsIn(stroke.grid()), Tile::Free);
}

Patch paintParking(Stroke& stroke)
{
    return paintAll(stroke, freeCellsOf(stroke, stroke.cells()), Tile::Parking);
}

/// Empty for a diagonal.
std::optional<Heading> headingBetween(const Grid& grid, CellId from, CellId to)
{
    const int down = grid.rowOf(to) - grid.rowOf(from);
    const int across = grid.columnOf(to) - grid.columnOf(from);
    if (std::abs(down) == std::abs(across))
        return std::nullopt;
    if (std::abs(across) > std::abs(down))
        return across > 0 ? Heading::East : Heading::West;
    return down > 0 ? Heading::South : Heading::North;
}

Patch paintLane(Stroke& stroke)
{
    const Grid& grid = stroke.grid();
    const std::vector<CellId> cells = stroke.cells();
    if (cells.empty())
        return {};
    if (cells.size() == 1) {
        const std::optional<Heading> lane = grid.laneAt(cells.front());
        return paintAll(stroke, freeCellsOf(stroke, cells),
                        laneTowards(lane ? turned(*lane, 1) : Heading::East));
    }
    Heading heading = headingBetween(grid, cells.front(), cells.back()).value_or(Heading::East);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i + 1 < cells.size())
            heading = headingBetween(grid, cells[i], cells[i + 1]).value_or(heading);
        if (stroke.isFree(cells[i]))
            stroke.paint(cells[i], laneTowards(heading));
    }
    return stroke.painting();
}

QJsonObject objectOn(const Block& block, const QString& type)
{
    return {{"type", type},
            {"cell", QJsonArray{block.row, block.column}},
            {"size_cells", QJsonArray{block.rows, block.columns}}};
}

QString freshProduct(const Stroke& stroke)
{
    QSet<QString> stocked;
    const auto note = [&](const QStringList& products) {
        for (const QString& product : products)
            stocked.insert(product.toUpper());
    };
    for (const Shelf& shelf : stroke.floor().shelves)
        note(shelf.products);
    for (const Settings& object : stroke.objects()) {
        if (object.text("type") == "shelf")
            note(productsOf(object));
    }
    int number = 1;
    while (stocked.contains('P' + QString::number(number)))
        ++number;
    return 'P' + QString::number(number);
}

Patch drawShelf(Stroke& stroke)
{
    const Block block = stroke.block();
    const std::vector<CellId> cells = block.cellsIn(stroke.grid());
    if (cells.empty())
        return {};
    for (const CellId cell : cells) {
        if (const Settings* robot = stroke.objectAt(cell, "robot"))
            throw InputError(
                {}, {}, QStringLiteral("A shelf there would cover the start of %1.").arg(robot->text("id")));
    }
    QJsonObject shelf = objectOn(block, "shelf");
    shelf.insert("products", freshProduct(stroke));
    return {stroke.add("shelf", shelf)};
}

Patch addArea(const Stroke& stroke, const QString& stem, const QString& type)
{
    const Block block = stroke.block();
    if (placesAmong(stroke, block.cellsIn(stroke.grid())).empty())
        return {};
    return {stroke.add(stem, objectOn(block, type))};
}

Patch placeRobots(Stroke& stroke)
{
    const Grid& grid = stroke.grid();
    const std::vector<CellId> cells = placesAmong(stroke, stroke.cells());
    if (const Settings* robot = cells.size() == 1 ? stroke.objectAt(cells.front(), "robot") : nullptr) {
        const auto heading = static_cast<Heading>(headingNames.indexOf(robot->text("heading")));
        return {{robot->path() + ".heading", headingNames[static_cast<int>(turned(heading, 1))]}};
    }
    Patch patch;
    std::set<CellId> done;
    for (const CellId cell : cells) {
        if (!stroke.objectAt(cell, "robot") && done.insert(cell).second)
            patch.push_back(stroke.add(
                "robot", {{"type", "robot"},
                          {"cell", QJsonArray{grid.rowOf(cell), grid.columnOf(cell)}},
                          {"heading", headingNames[static_cast<int>(wayOut(stroke.floor(), cell))]}}));
    }
    return patch;
}

struct Tool {
    const char* id;
    const char* label;
    const char* help;
    Gesture gesture;
    Color swatch;
    Patch (*apply)(Stroke& stroke);
};

constexpr Tool tools[] = {
    {"wall", "Wall", "Drag over the cells to block.", Gesture::CellBrush, palette::wall, paintWall},
    {"room", "Room", "Drag from corner to corner to put a wall round a room.", Gesture::Rectangle,
     palette::wall, drawRoom},
    {"free", "Free", "Drag over walls, lanes and parking to take them away.", Gesture::CellBrush,
     palette::floor, paintFree},
    {"clear", "Clear", "Drag from corner to corner to take away all walls, lanes and parking.",
     Gesture::Rectangle, palette::floor, clearBlock},
    {"lane", "One-way lane", "Drag the way that robots are to drive. A click turns one cell.",
     Gesture::CellBrush, palette::lane, paintLane},
    {"parking", "Parking", "Drag over the cells where a fleet is to start and wait.", Gesture::CellBrush,
     palette::parking, paintParking},
    {"shelf", "Shelf", "Click a cell, or drag over several. It gets a new product, which you can rename.",
     Gesture::Rectangle, palette::shelf, drawShelf},
    {"robot", "Robot",
     "Click a cell, or drag over several, to start a robot on each. A click on one turns it.",
     Gesture::CellBrush, palette::robot, placeRobots},
    {"delivery_area", "Delivery area", "Drag from corner to corner of the place where orders are due.",
     Gesture::Rectangle, palette::delivery,
     [](Stroke& stroke) { return addArea(stroke, "delivery", "delivery_area"); }},
    {"drop_area", "Drop area", "Drag from corner to corner of the place where robots hand items over.",
     Gesture::Rectangle, palette::drop, [](Stroke& stroke) { return addArea(stroke, "drop", "drop_area"); }},
    {"charger", "Charger", "Click a cell, or drag along a row of them.", Gesture::CellBrush, palette::charger,
     [](Stroke& stroke) { return addArea(stroke, "charger", "charger"); }},
};

} // namespace

std::vector<EditTool> layoutTools(const Settings& world)
{
    const double cellSize = world.group("floor").number("cell_size_m");
    std::vector<EditTool> descriptions;
    for (const Tool& tool : tools)
        descriptions.push_back({tool.id, tool.label, tool.help, tool.gesture, cellSize, tool.swatch});
    return descriptions;
}

Patch applyLayoutTool(const ToolInput& input, const Settings& world)
{
    for (const Tool& tool : tools) {
        if (input.tool == QLatin1String(tool.id) && !input.points.empty()) {
            Stroke stroke(input, world);
            return tool.apply(stroke);
        }
    }
    return {};
}

} // namespace simwright::warehouse
