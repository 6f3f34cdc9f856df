#include "Paths.h"

#include <algorithm>

namespace simwright::warehouse::traffic {

PathLister::PathLister(const Roads& roads, const MoveRules& rules, int horizon)
    : roads_(roads), turnsTakeAStep_(rules.turnsTakeAStep), horizon_(horizon)
{
}

void PathLister::list(const Traveller& robot, const Aim& aim, const std::vector<bool>& isBlocked,
                      std::vector<Path>& paths)
{
    if (robot.heldFor > 0) {
        std::fill_n(paths.emplace_back().cells.begin(), horizon_, robot.cell);
        return;
    }
    aim_ = aim;
    isBlocked_ = &isBlocked;
    found_.clear();
    nextLeg_ = 0;
    if (aim.nextField) {
        for (const Heading heading : headings)
            nextLeg_ = std::max(nextLeg_, aim.nextField->at(Spot::of(roads_.grid(), aim.goal), heading));
    }

    extend(0, {robot.cell, Spot::of(roads_.grid(), robot.cell), robot.heading});
    // Small keys sort faster than paths, and the place in the list breaks ties.
    keys_.clear();
    for (std::size_t i = 0; i < found_.size(); ++i)
        keys_.push_back(std::int64_t{found_[i].score} << 32 | static_cast<std::int64_t>(i));
    std::ranges::sort(keys_);
    for (const std::int64_t key : keys_)
        paths.push_back(found_[static_cast<std::uint32_t>(key)]);
}

void PathLister::prepare(const Traveller& robot, const Aim& aim) const
{
    if (aim.field)
        aim.field->prefetch(Spot::of(roads_.grid(), robot.cell), horizon_);
}

/// Each round of the loop is one more wait, and each move branches off it.
void PathLister::extend(int step, Head head)
{
    // By the waits since the last move: straight on; then to the sides too; then back too.
    constexpr std::array quartersTurned{0, 1, -1, 2};
    constexpr std::array<std::size_t, 3> movesAfterWaits{1, 3, 4};
    for (;; ++step, ++head.waits) {
        if (step > 0) {
            cells_[step - 1] = head.cell;
            if (head.cell == aim_.goal && !head.hasArrived && aim_.arrival != Aim::Arrival::Rest) {
                head.hasArrived = true;
                // The next field already rewards an early arrival.
                head.score -= (horizon_ - step) * (aim_.nextField ? stepScore / 4 : stepScore);
            }
        }
        if (step == horizon_)
            break;
        const std::size_t moves = movesAfterWaits[turnsTakeAStep_ ? std::min(head.waits, 2) : 2];
        for (std::size_t i = 0; i < moves; ++i) {
            const Heading move = turned(head.heading, quartersTurned[i]);
            if (const CellId to = roads_.after(head.cell, move);
                to != CellId::None && !(*isBlocked_)[indexOf(to)])
                extend(step + 1, moved(head, step, move, to));
        }
    }
    found_.push_back({cells_, head.score + costToGo(head) * scorePerCost});
}

inline PathLister::Head PathLister::moved(const Head& head, int step, Heading move, CellId to) const
{
    const Field* field = head.hasArrived ? aim_.nextField : aim_.field;
    const bool wouldRatherStay = !aim_.field || (head.hasArrived && aim_.arrival == Aim::Arrival::Stop);
    const Cost extra = wouldRatherStay ? stepCost : (field ? field->tolls().of(head.cell, move) : 0);
    return {
        to, head.spot.after(move), move, 0, head.score + extra * scorePerCost + 1 + step, head.hasArrived};
}

inline Cost PathLister::costToGo(const Head& head) const
{
    const Field* field = head.hasArrived ? aim_.nextField : aim_.field;
    if (!field)
        return 0;
    Cost cost = field->at(head.spot, head.heading);
    if (head.waits > 0) {
        cost = std::min({cost, field->at(head.spot, turned(head.heading, 1)),
                         field->at(head.spot, turned(head.heading, -1))});
    }
    if (head.waits > 1)
        cost = std::min(cost, field->at(head.spot, opposite(head.heading)));
    return head.hasArrived ? cost - nextLeg_ : cost;
}

Action PathLister::firstAction(const Traveller& robot, const Aim& aim, const Cells& cells) const
{
    if (cells[0] != robot.cell)
        return turnsTakeAStep_ ? Action::Forward : moveTowards(roads_.moveBetween(robot.cell, cells[0]));
    if (!turnsTakeAStep_ || robot.heldFor > 0)
        return Action::Wait;

    const Spot spot = Spot::of(roads_.grid(), robot.cell);
    const auto end = cells.begin() + horizon_;
    const auto next = std::find_if(cells.begin(), end, [&](CellId cell) { return cell != robot.cell; });
    const auto unfitness = [&](int quarters) {
        const Heading heading = turned(robot.heading, quarters);
        return std::pair(next == end ? 0 : turnsBetween(heading, roads_.moveBetween(robot.cell, *next)),
                         aim.field ? aim.field->at(spot, heading) : 0);
    };
    const int quarters = std::ranges::min({0, 1, -1}, {}, unfitness);
    return quarters == 0 ? Action::Wait : (quarters > 0 ? Action::TurnRight : Action::TurnLeft);
}

} // namespace simwright::warehouse::traffic
