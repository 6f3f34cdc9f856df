#include "MapFile.h"

#include "Block.h"
#include "Furnishing.h"
#include "Painting.h"

#include <formats/MovingAiMap.h>
#include <formats/RosMap.h>

#include <algorithm>

namespace simwright::warehouse {
namespace {

using formats::Occupancy;

QString mapFileOf(const Settings& floor)
{
    if (floor.text("file").isEmpty())
        throw InputError(floor.problem("file", "choose a .map file, or the .yaml file of a ROS map"));
    return floor.text("file");
}

bool isRosMap(const QString& file)
{
    return file.endsWith(".yaml", Qt::CaseInsensitive) || file.endsWith(".yml", Qt::CaseInsensitive);
}

Layout fromLetters(const Settings& floor, const formats::MovingAiMap& map)
{
    Layout layout = blankFloor(floor, map.rows, map.columns);
    const std::string blocked = floor.text("blocked_letters").toUpper().toStdString();
    for (std::size_t index = 0; index < map.letters.size(); ++index) {
        const char letter = map.letters[index];
        if (blocked.find(letter) != std::string::npos)
            layout.setTile(static_cast<CellId>(index), Tile::Wall);
        else if (letter == 'E' || letter == 'S')
            layout.setTile(static_cast<CellId>(index), static_cast<Tile>(letter));
    }
    // The format has no letter for a shelf, only one for the cells from which it is reached.
    const Grid& grid = layout.grid;
    const auto isShelf = [&](CellId cell) {
        return !grid.isFree(cell) && std::ranges::any_of(headings, [&](Heading side) {
            const CellId next = grid.beside(cell, side);
            return grid.isFree(next) && layout.tileAt(next) == Tile::ShelfAccess;
        });
    };
    for (const CellId cell : cellsWhere(grid, isShelf))
        layout.setTile(cell, Tile::Shelving);
    return layout;
}

/// The free pixels' bounds, with rows counted up as in the map. Saved maps have wide unknown margins.
Block exploredPart(const formats::OccupancyGrid& map, const QString& file)
{
    int left = map.columns;
    int right = -1;
    int bottom = map.rows;
    int top = -1;
    for (int row = 0; row < map.rows; ++row) {
        for (int column = 0; column < map.columns; ++column) {
            if (map.at(column, row) != Occupancy::Free)
                continue;
            left = std::min(left, column);
            right = std::max(right, column);
            bottom = std::min(bottom, row);
            top = row;
        }
    }
    if (top < 0)
        throw InputError(file, {}, "no cell of the map is free; check negate and free_thresh");
    return {bottom, left, top - bottom + 1, right - left + 1};
}

/// A cell is free if it overlaps no blocked pixel, and at least half of those that it overlaps are free.
Layout fromPixels(const Settings& floor, const formats::OccupancyGrid& map)
{
    constexpr double hair = 1e-6;
    const Block explored = exploredPart(map, floor.text("file"));
    const double pixelsPerCell = floor.number("cell_size_m") / map.cellSize;
    // A ring of wall goes round the explored part.
    const auto cellsFor = [&](int pixels) {
        return static_cast<qint64>(std::clamp(std::ceil(pixels / pixelsPerCell - hair), 1.0, 1e9)) + 2;
    };
    const auto pixelsOf = [&](int cell, int most) {
        return std::pair(static_cast<int>((cell - 1) * pixelsPerCell + hair),
                         static_cast<int>(std::min<double>(std::ceil(cell * pixelsPerCell - hair), most)));
    };
    Layout layout = blankFloor(floor, cellsFor(explored.rows), cellsFor(explored.columns));
    const Grid& grid = layout.grid;
    const Block inside{1, 1, grid.rows() - 2, grid.columns() - 2};
    const int topRow = explored.row + explored.rows - 1;
    const auto isWall = [&](CellId cell) {
        if (!inside.contains(grid.rowOf(cell), grid.columnOf(cell)))
            return true;
        const auto [firstDown, endDown] = pixelsOf(grid.rowOf(cell), 2 * map.rows);
        const auto [firstAcross, endAcross] = pixelsOf(grid.columnOf(cell), 2 * map.columns);
        qint64 freeLead = 0;
        for (int down = firstDown; down < endDown; ++down) {
            for (int across = firstAcross; across < endAcross; ++across) {
                const Occupancy pixel = map.at(explored.column + across, topRow - down);
                if (pixel == Occupancy::Blocked)
                    return true;
                freeLead += pixel == Occupancy::Free ? 1 : -1;
            }
        }
        return freeLead < 0;
    };
    for (const CellId cell : cellsWhere(grid, isWall))
        layout.setTile(cell, Tile::Wall);
    return layout;
}

} // namespace

Layout floorFromFile(const Settings& floor)
{
    const QString file = mapFileOf(floor);
    Layout layout = isRosMap(file) ? fromPixels(floor, formats::readRosMap(formats::readRosMapInfo(file)))
                                   : fromLetters(floor, formats::readMovingAiMap(file));
    if (floor.flag("furnished"))
        furnish(layout, floor);
    return layout;
}

QStringList filesOf(const Settings& floor)
{
    QStringList files(mapFileOf(floor));
    if (isRosMap(files.first()))
        files.append(formats::readRosMapInfo(files.first()).image);
    return files;
}

} // namespace simwright::warehouse
