#include "RouteSearch.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace simwright::warehouse {
namespace {

// 1855077841 / 1311738121 is sqrt 2 to 18 digits.
constexpr std::int64_t straight = 1'311'738'121;
constexpr std::int64_t diagonal = 1'855'077'841;
constexpr int directionCount = 8;
constexpr unsigned straightDirections = 0b01010101;

} // namespace

bool RouteSearch::Candidate::operator<(const Candidate& other) const
{
    // The heap gives its greatest first: the least estimate, then the fewest turns, then the most progress.
    return std::tie(other.estimate, other.turns, length, other.arrival) <
           std::tie(estimate, turns, other.length, arrival);
}

Route RouteSearch::find(CellId from, CellId goal, Moves moves, std::span<const CellId> blocked)
{
    Route route;
    if (!grid_.isFree(from) || !grid_.isFree(goal))
        return route;
    marks_.resize(grid_.size());
    ++search_;
    for (const CellId cell : blocked) {
        if (cell != from && grid_.isFree(cell))
            marks_[indexOf(cell)].blockedIn = search_;
    }
    if (marks_[indexOf(goal)].blockedIn == search_)
        return route;

    moves_ = moves;
    goalRow_ = grid_.rowOf(goal);
    goalColumn_ = grid_.columnOf(goal);
    arrivals_.clear();
    open_.clear();
    offer({.cell = from}, 0, 0);
    while (!open_.empty()) {
        std::pop_heap(open_.begin(), open_.end());
        const Candidate best = open_.back();
        open_.pop_back();
        const CellId cell = arrivals_[best.arrival].cell;
        Mark& mark = marks_[indexOf(cell)];
        if (best.length != mark.length || best.turns != mark.turns)
            continue;
        if (cell == goal) {
            route.cells = cellsUpTo(best.arrival);
            route.length = static_cast<double>(best.length) / straight;
            break;
        }
        route.cellsExpanded += !mark.isExpanded;
        mark.isExpanded = true;
        expand(best);
    }
    return route;
}

RouteSearch::Length RouteSearch::estimate(CellId cell) const
{
    const Length rows = std::abs(grid_.rowOf(cell) - goalRow_);
    const Length columns = std::abs(grid_.columnOf(cell) - goalColumn_);
    if (heuristic_ == Heuristic::Euclidean) {
        // Shrunk a little, so that rounding never makes it too long.
        constexpr double scale = straight - 1;
        return static_cast<Length>(std::sqrt(static_cast<double>(rows * rows + columns * columns)) * scale);
    }
    const bool countsDiagonals = heuristic_ == Heuristic::Octile && moves_ == Moves::EightWay;
    const Length diagonals = countsDiagonals ? std::min(rows, columns) : 0;
    return diagonals * diagonal + (rows + columns - 2 * diagonals) * straight;
}

CellId RouteSearch::beside(CellId cell, int direction) const
{
    constexpr std::array<int, directionCount> down{0, 1, 1, 1, 0, -1, -1, -1};
    constexpr std::array<int, directionCount> right{1, 1, 0, -1, -1, -1, 0, 1};
    return static_cast<CellId>(static_cast<int>(cell) + down[direction] * grid_.columns() + right[direction]);
}

RouteSearch::Directions RouteSearch::exitsOf(CellId cell)
{
    std::optional<Directions>& mapped = marks_[indexOf(cell)].exits;
    if (!mapped) {
        mapped = 0;
        for (const Heading heading : headings) {
            const int bit = 2 * static_cast<int>(heading);
            *mapped |= (grid_.after(cell, heading) != CellId::None) << bit;
            *mapped |= (grid_.afterDiagonal(cell, heading, turned(heading, 1)) != CellId::None) << (bit + 1);
        }
    }
    unsigned exits = moves_ == Moves::EightWay ? *mapped : *mapped & straightDirections;
    for (int direction = 0; direction < directionCount; ++direction) {
        if (!(exits >> direction & 1) || marks_[indexOf(beside(cell, direction))].blockedIn != search_)
            continue;
        exits &= ~(1u << direction);
        if (direction % 2 == 0)
            exits &= ~(1u << (direction + 1) | 1u << (direction + directionCount - 1) % directionCount);
    }
    return static_cast<Directions>(exits);
}

void RouteSearch::expand(const Candidate& candidate)
{
    const Arrival here = arrivals_[candidate.arrival];
    const Directions exits = exitsOf(here.cell);
    for (int direction = 0; direction < directionCount; ++direction) {
        if (!(exits >> direction & 1))
            continue;
        const bool isTurn = here.direction >= 0 && here.direction != direction;
        offer({beside(here.cell, direction), direction, candidate.arrival},
              candidate.length + (direction % 2 ? diagonal : straight), candidate.turns + isTurn);
    }
}

void RouteSearch::offer(const Arrival& arrival, Length length, int turns)
{
    Mark& mark = marks_[indexOf(arrival.cell)];
    const bool isNew = mark.reachedIn != search_;
    const auto offered = std::pair(length, turns);
    const auto known = std::pair(mark.length, mark.turns);
    const auto bit = static_cast<Directions>(arrival.direction < 0 ? 0 : 1u << arrival.direction);
    if (isNew || (offered < known && !mark.isExpanded)) {
        mark.reachedIn = search_;
        mark.length = length;
        mark.turns = turns;
        mark.arrivals = 0;
        mark.isExpanded = false;
    } else if (offered != known || (mark.arrivals & bit)) {
        // An equal arrival from another side is kept, as it may save the next turn.
        return;
    }
    mark.arrivals |= bit;
    open_.push_back(
        {length + estimate(arrival.cell), length, turns, static_cast<std::uint32_t>(arrivals_.size())});
    std::push_heap(open_.begin(), open_.end());
    arrivals_.push_back(arrival);
}

std::vector<CellId> RouteSearch::cellsUpTo(std::uint32_t arrival) const
{
    std::vector<CellId> cells;
    for (; arrival != 0; arrival = arrivals_[arrival].previous)
        cells.push_back(arrivals_[arrival].cell);
    std::ranges::reverse(cells);
    return cells;
}

} // namespace simwright::warehouse
