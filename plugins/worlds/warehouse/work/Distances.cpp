#include "Distances.h"

#include <algorithm>

namespace simwright::warehouse {

Distances::Distances(const Grid& grid, std::size_t mostBytes) : grid_(grid), mostBytes_(mostBytes) {}

void Distances::prepare()
{
    places_.assign(grid_.size(), none);
    std::vector<CellId> cells;
    for (std::size_t i = 0; i < grid_.size(); ++i) {
        if (grid_.isFree(static_cast<CellId>(i))) {
            places_[i] = static_cast<Place>(cells.size());
            cells.push_back(static_cast<CellId>(i));
        }
    }
    for (const CellId cell : cells) {
        std::array<Place, 4>& sources = sources_.emplace_back();
        for (const Heading move : headings) {
            // A missing neighbour is the cell itself, which spares the search a test.
            const CellId from = grid_.before(cell, move);
            sources[indexOf(move)] = places_[indexOf(from == CellId::None ? cell : from)];
        }
    }
    tableOf_.assign(cells.size(), none);
    queue_.resize(cells.size());
}

void Distances::search(Place goal)
{
    Table& table =
        isFull() ? *std::ranges::min_element(tables_, {}, &Table::lastUse) : tables_.emplace_back();
    if (table.goal != none)
        tableOf_[table.goal] = none;
    table.goal = goal;
    tableOf_[goal] = static_cast<std::uint32_t>(&table - tables_.data());
    table.moves.assign(sources_.size(), noWay);
    table.moves[goal] = 0;
    queue_[0] = goal;
    for (std::size_t next = 0, end = 1; next < end; ++next) {
        const auto moves = static_cast<Moves>(std::min(table.moves[queue_[next]] + 1, noWay - 1));
        for (const Place from : sources_[queue_[next]]) {
            if (table.moves[from] == noWay) {
                table.moves[from] = moves;
                queue_[end++] = from;
            }
        }
    }
    ++searches_;
}

int Distances::exact(CellId from, CellId to)
{
    if (!grid_.isFree(from) || !grid_.isFree(to))
        return unreachable;
    if (places_.empty())
        prepare();
    const Place goal = places_[indexOf(to)];
    if (tableOf_[goal] == none)
        search(goal);
    Table& table = tables_[tableOf_[goal]];
    table.lastUse = ++uses_;
    const Moves moves = table.moves[places_[indexOf(from)]];
    return moves == noWay ? unreachable : moves;
}

int Distances::estimate(CellId from, CellId to)
{
    const bool lacksTable = isFull() && grid_.isFree(to) && tableOf_[places_[indexOf(to)]] == none;
    const int moves = lacksTable ? unreachable : exact(from, to);
    return moves == unreachable ? blocksBetween(grid_, from, to) : moves;
}

} // namespace simwright::warehouse
