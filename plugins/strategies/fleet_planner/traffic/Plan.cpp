#include "Plan.h"

#include <algorithm>

namespace simwright::warehouse::traffic {

Plan::Plan(const Roads& roads, const MoveRules& rules, int horizon, std::size_t robots)
    : horizon_(horizon),
      allowsRings_(rules.allowsRings),
      lister_(roads, rules, horizon),
      reservations_(roads.size(), horizon),
      entries_(robots),
      inherited_(robots)
{
}

Cells Plan::stayAt(CellId cell) const
{
    Cells cells{};
    std::fill_n(cells.begin(), horizon_, cell);
    return cells;
}

const Path* Plan::find(RobotId robot, const Cells& cells) const
{
    const std::span<const Path> choices = choicesOf(robot);
    const auto found = std::ranges::find(choices, cells, &Path::cells);
    return found == choices.end() ? nullptr : &*found;
}

void Plan::renew(std::span<const Traveller> robots, std::span<const Aim> aims,
                 const std::vector<bool>& isBlocked)
{
    for (std::size_t i = 0; i < robots.size(); ++i) {
        const Entry& entry = entries_[i];
        inherited_[i].reset();
        if (!entry.path)
            continue;
        lift(static_cast<RobotId>(i));
        reservations_.setOccupant(entry.cell, RobotId::None);
        if (Cells cells = entry.path->cells; cells[0] == robots[i].cell) {
            std::shift_left(cells.begin(), cells.begin() + horizon_, 1);
            inherited_[i] = cells;
        }
    }

    paths_.clear();
    for (std::size_t i = 0; i < robots.size(); ++i) {
        const auto first = static_cast<std::uint32_t>(paths_.size());
        if (i + 2 < robots.size())
            lister_.prepare(robots[i + 2], aims[i + 2]);
        lister_.list(robots[i], aims[i], isBlocked, paths_);
        entries_[i] = {robots[i].cell, paths_[first].score, nullptr, first,
                       static_cast<std::uint32_t>(paths_.size()) - first};
        reservations_.setOccupant(robots[i].cell, static_cast<RobotId>(i));
    }

    std::vector<RobotId> astray;
    for (std::size_t i = 0; i < robots.size(); ++i) {
        const auto robot = static_cast<RobotId>(i);
        if (const Path* path = inherited_[i] ? find(robot, *inherited_[i]) : nullptr)
            put(robot, *path);
        else
            astray.push_back(robot);
    }
    halt(std::move(astray));
}

void Plan::halt(std::vector<RobotId> robots)
{
    while (!robots.empty()) {
        const RobotId robot = robots.back();
        robots.pop_back();
        const CellId cell = entries_[indexOf(robot)].cell;
        for (int step = 1; step <= horizon_; ++step) {
            if (const RobotId other = reservations_.holderOf(cell, step); other != RobotId::None) {
                lift(other);
                robots.push_back(other);
            }
        }
        put(robot, *find(robot, stayAt(cell)));
    }
}

bool Plan::closesRing(RobotId robot) const
{
    if (allowsRings_)
        return false;
    CellId from = entries_[indexOf(robot)].cell;
    for (int step = 0; step < horizon_; from = pathOf(robot).cells[step++]) {
        // Follow the robots ahead. The line ends at a free cell, or at a robot that is lifted.
        for (CellId ahead = pathOf(robot).cells[step]; ahead != from;) {
            const RobotId leader = reservations_.holderOf(ahead, step);
            if (leader == RobotId::None)
                break;
            const CellId next = pathOf(leader).cells[step];
            if (next == ahead || reservations_.holderOf(next, step + 1) != leader)
                break;
            if (next == from)
                return true;
            ahead = next;
        }
    }
    return false;
}

Action Plan::firstAction(RobotId robot, const Traveller& traveller, const Aim& aim) const
{
    return lister_.firstAction(traveller, aim, pathOf(robot).cells);
}

} // namespace simwright::warehouse::traffic
