#include "Paths.h"

#include <algorithm>

namespace simwright::warehouse::traffic {

PathScorer::PathScorer(const Setting& setting, const Traveller& robot, const Aim& aim)
    : setting_(setting),
      aim_(aim),
      start_{robot.cell, Spot::of(setting.roads.grid(), robot.cell), robot.heading},
      isHeld_(robot.heldFor > 0)
{
    if (aim.nextField) {
        for (const Heading heading : headings)
            nextLeg_ =
                std::max(nextLeg_, aim.nextField->at(Spot::of(setting.roads.grid(), aim.goal), heading));
    }
}

inline CellId PathScorer::openCellAfter(CellId cell, Heading move) const
{
    const CellId to = setting_.roads.after(cell, move);
    return to == CellId::None || isHeld_ || setting_.isBlocked[indexOf(to)] ? CellId::None : to;
}

inline PathScorer::Head PathScorer::moved(const Head& head, int step, Heading move, CellId to) const
{
    const Field* field = head.hasArrived ? aim_.nextField : aim_.field;
    const bool wouldRatherStay = !aim_.field || (head.hasArrived && aim_.arrival == Aim::Arrival::Stop);
    const Cost extra = wouldRatherStay ? stepCost : (field ? field->tolls().of(head.cell, move) : 0);
    return {
        to, head.spot.after(move), move, 0, head.score + extra * scorePerCost + 1 + step, head.hasArrived};
}

inline void PathScorer::noteArrival(Head& head, int stepsDone) const
{
    if (head.cell == aim_.goal && !head.hasArrived && aim_.arrival != Aim::Arrival::Rest) {
        head.hasArrived = true;
        // The next field already rewards an early arrival.
        head.score -= (setting_.horizon - stepsDone) * (aim_.nextField ? stepScore / 4 : stepScore);
    }
}

inline int PathScorer::finalScore(const Head& head) const
{
    const Field* field = head.hasArrived ? aim_.nextField : aim_.field;
    if (!field)
        return head.score;
    Cost cost = field->at(head.spot, head.heading);
    if (head.waits > 0) {
        cost = std::min({cost, field->at(head.spot, turned(head.heading, 1)),
                         field->at(head.spot, turned(head.heading, -1))});
    }
    if (head.waits > 1)
        cost = std::min(cost, field->at(head.spot, opposite(head.heading)));
    return head.score + (head.hasArrived ? cost - nextLeg_ : cost) * scorePerCost;
}

void PathScorer::list(std::vector<Path>& paths) const
{
    paths.clear();
    Cells cells{};
    extend(0, start_, cells, paths);
    std::ranges::sort(paths, [](const Path& one, const Path& other) {
        return one.score != other.score ? one.score < other.score : one.cells < other.cells;
    });
}

/// Each round of the loop is one more wait, and each move branches off it.
void PathScorer::extend(int step, Head head, Cells& cells, std::vector<Path>& paths) const
{
    // By the waits since the last move: straight on; then to the sides too; then back too.
    constexpr std::array quartersTurned{0, 1, -1, 2};
    constexpr std::array<std::size_t, 3> movesAfterWaits{1, 3, 4};
    for (;; ++step, ++head.waits) {
        if (step > 0) {
            cells[step - 1] = head.cell;
            noteArrival(head, step);
        }
        if (step == setting_.horizon)
            break;
        const std::size_t moves = movesAfterWaits[setting_.turnsTakeAStep ? std::min(head.waits, 2) : 2];
        for (std::size_t i = 0; i < moves; ++i) {
            const Heading move = turned(head.heading, quartersTurned[i]);
            if (const CellId to = openCellAfter(head.cell, move); to != CellId::None)
                extend(step + 1, moved(head, step, move, to), cells, paths);
        }
    }
    paths.push_back({cells, finalScore(head)});
}

std::optional<Path> PathScorer::descent() const
{
    if (!aim_.field || !setting_.turnsTakeAStep || isHeld_)
        return std::nullopt;
    const Field& field = *aim_.field;
    Cells cells{};
    CellId cell = start_.cell;
    Spot spot = start_.spot;
    Heading heading = start_.heading;
    for (int step = 0; step < setting_.horizon; ++step) {
        const Cost cost = field.at(spot, heading);
        const CellId ahead = openCellAfter(cell, heading);
        if (ahead != CellId::None &&
            stepCost + field.tolls().of(cell, heading) + field.at(spot.after(heading), heading) <= cost) {
            cell = ahead;
            spot = spot.after(heading);
        } else {
            heading = turned(heading, field.at(spot, turned(heading, 1)) < cost ? 1 : -1);
            if (field.at(spot, heading) >= cost)
                return std::nullopt;
        }
        if (cell == aim_.goal)
            return std::nullopt;
        cells[step] = cell;
    }
    return score(cells);
}

std::optional<Path> PathScorer::score(const Cells& cells) const
{
    Head head = start_;
    for (int step = 0; step < setting_.horizon; ++step) {
        if (cells[step] == head.cell) {
            ++head.waits;
        } else {
            const Heading move = setting_.roads.moveBetween(head.cell, cells[step]);
            if (openCellAfter(head.cell, move) == CellId::None ||
                (setting_.turnsTakeAStep && turnsBetween(head.heading, move) > head.waits))
                return std::nullopt;
            head = moved(head, step, move, cells[step]);
        }
        noteArrival(head, step + 1);
    }
    return Path{cells, finalScore(head)};
}

Action PathScorer::firstAction(const Cells& cells) const
{
    const Roads& roads = setting_.roads;
    if (cells[0] != start_.cell)
        return setting_.turnsTakeAStep ? Action::Forward
                                       : moveTowards(roads.moveBetween(start_.cell, cells[0]));
    if (!setting_.turnsTakeAStep || isHeld_)
        return Action::Wait;

    const auto end = cells.begin() + setting_.horizon;
    const auto next = std::find_if(cells.begin(), end, [&](CellId cell) { return cell != start_.cell; });
    const auto unfitness = [&](int quarters) {
        const Heading heading = turned(start_.heading, quarters);
        return std::pair(next == end ? 0 : turnsBetween(heading, roads.moveBetween(start_.cell, *next)),
                         aim_.field ? aim_.field->at(start_.spot, heading) : 0);
    };
    const int quarters = std::ranges::min({0, 1, -1}, {}, unfitness);
    return quarters == 0 ? Action::Wait : (quarters > 0 ? Action::TurnRight : Action::TurnLeft);
}

} // namespace simwright::warehouse::traffic
