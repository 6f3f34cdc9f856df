#include "Painting.h"

#include "Block.h"

#include <algorithm>

namespace simwright::warehouse {
namespace {

constexpr qint64 mostCells = 4'000'000;
constexpr int blankRows = 16;
constexpr int blankColumns = 24;

/// Without the blanks at their ends.
QStringList readRows(const Settings& floor, const QString& key)
{
    const QString letters = key == "paint" ? ".#=PES>v<^ " : ".#=PES>v<^";
    QStringList rows;
    for (const QJsonValue value : floor.value(key).toArray()) {
        if (!value.isString())
            throw InputError(
                floor.problem(key, QStringLiteral("row %1 is not text in quotes").arg(rows.size())));
        QString row = value.toString();
        while (!row.isEmpty() && row.back().isSpace())
            row.chop(1);
        for (qsizetype column = 0; column < row.size(); ++column) {
            if (!letters.contains(row[column]))
                throw InputError(floor.problem(
                    key, QStringLiteral("row %1, column %2 is '%3', and not one of . # = P E S > v < ^")
                             .arg(rows.size())
                             .arg(column)
                             .arg(row[column])));
        }
        rows.append(row);
    }
    return rows;
}

/// What lies outside the floor is kept in the settings, for when the floor grows again.
void apply(Layout& layout, const QStringList& rows)
{
    const Grid& grid = layout.grid;
    for (int row = 0; row < std::min<qsizetype>(rows.size(), grid.rows()); ++row) {
        for (int column = 0; column < std::min<qsizetype>(rows[row].size(), grid.columns()); ++column) {
            if (const auto tile = static_cast<Tile>(rows[row][column].toLatin1()); tile != Tile::Unset)
                layout.setTile(grid.cellAt(row, column), tile);
        }
    }
}

template <class Place, class IsGone>
void trim(std::vector<Place>& places, IsGone isGone)
{
    for (Place& place : places)
        std::erase_if(place.cells, isGone);
    std::erase_if(places, [](const Place& place) { return place.cells.empty(); });
}

template <class TileAt>
QStringList lettersOf(const Grid& grid, TileAt tileAt)
{
    QStringList rows;
    for (int row = 0; row < grid.rows(); ++row) {
        QString letters;
        for (int column = 0; column < grid.columns(); ++column)
            letters += QLatin1Char(static_cast<char>(tileAt(grid.cellAt(row, column))));
        while (letters.endsWith(' '))
            letters.chop(1);
        rows.append(letters);
    }
    while (!rows.isEmpty() && rows.last().isEmpty())
        rows.removeLast();
    return rows;
}

} // namespace

Layout blankFloor(const Settings& floor, qint64 rows, qint64 columns)
{
    if (rows > mostCells || columns > mostCells || rows * columns > mostCells)
        throw InputError(
            floor.problem({}, QStringLiteral("%1 rows of %2 cells are more than the %3 cells that "
                                             "a floor may have")
                                  .arg(rows)
                                  .arg(columns)
                                  .arg(mostCells)));
    Layout layout;
    layout.grid = Grid(static_cast<int>(rows), static_cast<int>(columns), {{}, floor.number("cell_size_m")});
    layout.tiles.assign(layout.grid.size(), Tile::Free);
    layout.wallHeight = floor.number("wall_height_m");
    layout.shelfHeight = floor.number("shelf_height_m");
    return layout;
}

Layout paintedFloor(const Settings& floor)
{
    const QStringList rows = readRows(floor, "rows");
    for (qsizetype row = 0; row < rows.size(); ++row) {
        if (rows[row].isEmpty())
            throw InputError(floor.problem("rows", QStringLiteral("row %1 is empty").arg(row)));
        if (rows[row].size() != rows.first().size())
            throw InputError(floor.problem("rows", QStringLiteral("row %1 has %2 cells, but row 0 has %3")
                                                       .arg(row)
                                                       .arg(rows[row].size())
                                                       .arg(rows.first().size())));
    }
    const auto [height, width] = wholePair(floor, "size_cells");
    const qint64 paintedHeight = rows.isEmpty() ? blankRows : rows.size();
    const qint64 paintedWidth = rows.isEmpty() ? blankColumns : rows.first().size();
    Layout layout = blankFloor(floor, height > 0 ? height : paintedHeight, width > 0 ? width : paintedWidth);
    apply(layout, rows);
    return layout;
}

void paintOver(Layout& layout, const Settings& floor)
{
    apply(layout, readRows(floor, "paint"));
    trim(layout.shelves, [&](CellId cell) { return layout.tileAt(cell) != Tile::Shelving; });
    for (std::vector<Area>* areas : {&layout.drops, &layout.deliveries, &layout.chargers})
        trim(*areas, [&](CellId cell) { return !layout.grid.isFree(cell); });
}

QJsonArray rowsOf(const Layout& layout)
{
    return QJsonArray::fromStringList(
        lettersOf(layout.grid, [&](CellId cell) { return layout.tileAt(cell); }));
}

QJsonArray paintBetween(const Layout& before, const Layout& after)
{
    return QJsonArray::fromStringList(lettersOf(after.grid, [&](CellId cell) {
        return after.tileAt(cell) == before.tileAt(cell) ? Tile::Unset : after.tileAt(cell);
    }));
}

} // namespace simwright::warehouse
