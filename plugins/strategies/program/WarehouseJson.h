#pragma once

#include <simwright/warehouse/Grid.h>

#include <QJsonArray>
#include <QJsonObject>

// What the messages of an assigner and a planner have in common.
namespace simwright::warehouse {

inline QJsonValue headingJson(Heading heading)
{
    constexpr std::array names{"east", "south", "west", "north"};
    return names.at(indexOf(heading));
}

inline QJsonValue cellJson(const Grid& grid, CellId cell)
{
    return cell == CellId::None ? QJsonValue() : QJsonArray{grid.rowOf(cell), grid.columnOf(cell)};
}

inline QJsonArray cellsJson(const Grid& grid, std::span<const CellId> cells)
{
    QJsonArray list;
    for (const CellId cell : cells)
        list.append(cellJson(grid, cell));
    return list;
}

inline QJsonObject floorJson(const Grid& grid)
{
    constexpr std::array arrows{'>', 'v', '<', '^'};
    QJsonArray rows;
    for (int row = 0; row < grid.rows(); ++row) {
        QString text;
        for (int column = 0; column < grid.columns(); ++column) {
            const CellId cell = grid.cellAt(row, column);
            const std::optional<Heading> lane = grid.laneAt(cell);
            text += QLatin1Char(!grid.isFree(cell) ? '#' : lane ? arrows.at(indexOf(*lane)) : '.');
        }
        rows.append(text);
    }
    return {{"rows", rows}, {"cell_size_m", grid.cellSize()}};
}

} // namespace simwright::warehouse
