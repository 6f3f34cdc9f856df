#include "Congestion.h"

#include <utility>

namespace simwright::warehouse::traffic {
namespace {

/// In steps.
constexpr float memory = 500;
/// Until much has been seen, the counts are diluted by this many steps of an empty floor.
constexpr float quietStart = 50;
/// The steps lost to a robot that comes the other way, and to one that stands in the way.
constexpr float meetingLoss = 4;
constexpr float standingLoss = 2;

} // namespace

Congestion::Congestion(const Roads& roads) : roads_(roads), counts_(roads.size()), steps_(quietStart) {}

void Congestion::observe(std::span<const Traveller> robots)
{
    lastCells_.resize(robots.size(), CellId::None);
    for (std::size_t i = 0; i < robots.size(); ++i) {
        const Traveller& robot = robots[i];
        const CellId last = std::exchange(lastCells_[i], robot.cell);
        if (last == robot.cell)
            ++counts_[indexOf(last)].stands;
        else if (last != CellId::None && roads_.after(last, robot.heading) == robot.cell)
            ++counts_[indexOf(last)].exits[indexOf(robot.heading)];
    }
    ++newSteps_;
}

void Congestion::charge(Tolls& tolls, double weight)
{
    steps_ += newSteps_;
    const float scale = static_cast<float>(weight) * stepCost / steps_;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
        const auto cell = static_cast<CellId>(i);
        for (const Heading move : headings) {
            if (const CellId to = roads_.after(cell, move); to != CellId::None) {
                const Counts& ahead = counts_[indexOf(to)];
                const float loss =
                    meetingLoss * ahead.exits[indexOf(opposite(move))] + standingLoss * ahead.stands;
                tolls.add(cell, move, std::min(static_cast<Cost>(std::lround(loss * scale)), Tolls::dearest));
            }
        }
    }

    const float kept = memory / (memory + std::exchange(newSteps_, 0));
    steps_ *= kept;
    for (Counts& counts : counts_) {
        counts.stands *= kept;
        for (float& exits : counts.exits)
            exits *= kept;
    }
}

} // namespace simwright::warehouse::traffic
