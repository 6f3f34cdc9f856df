#include "Plan.h"

#include <algorithm>
#include <utility>

namespace simwright::warehouse::traffic {

Plan::Plan(const PathScorer::Setting& setting, bool allowsRings, std::size_t robots)
    : setting_(setting),
      allowsRings_(allowsRings),
      reservations_(setting.roads.size(), setting.horizon),
      entries_(robots),
      choices_(robots)
{
}

void Plan::renew(std::span<const Traveller> robots, std::span<const Aim> aims)
{
    robots_ = robots;
    aims_ = aims;
    for (std::size_t i = 0; i < robots.size(); ++i) {
        if (entries_[i].path) {
            lift(static_cast<RobotId>(i));
            reservations_.setOccupant(entries_[i].cell, RobotId::None);
        }
    }

    std::vector<RobotId> astray;
    for (std::size_t i = 0; i < robots.size(); ++i) {
        // In a large fleet, waiting for memory would take most of the time.
        if (const std::size_t soon = i + 4; soon < robots.size() && aims[soon].field)
            aims[soon].field->prefetch(Spot::of(setting_.roads.grid(), robots[soon].cell), 2);

        const auto robot = static_cast<RobotId>(i);
        const PathScorer scorer = scorerOf(robot);
        Entry& entry = entries_[i];
        std::optional<Path> rest;
        if (entry.path && entry.path->cells[0] == robots[i].cell) {
            Cells cells = entry.path->cells;
            std::copy(cells.begin() + 1, cells.begin() + setting_.horizon, cells.begin());
            rest = scorer.score(cells);
        }
        entry = {robots[i].cell};
        const std::optional<Path> descent = scorer.descent();
        entry.best = descent ? *descent : choicesOf(robot).front();
        reservations_.setOccupant(entry.cell, robot);
        if (rest)
            put(robot, entry.inherited = *rest);
        else
            astray.push_back(robot);
    }
    halt(std::move(astray));
}

std::span<const Path> Plan::choicesOf(RobotId robot)
{
    if (!std::exchange(entries_[indexOf(robot)].isListed, true))
        scorerOf(robot).list(choices_[indexOf(robot)]);
    return choices_[indexOf(robot)];
}

bool Plan::takeBestIfFree(RobotId robot)
{
    const Path& before = pathOf(robot);
    const Path& best = entries_[indexOf(robot)].best;
    lift(robot);
    if (obstaclesOn(robot, best, 0, [](RobotId) { return false; })) {
        put(robot, best);
        if (!closesRing(robot))
            return true;
        lift(robot);
    }
    put(robot, before);
    return false;
}

void Plan::halt(std::vector<RobotId> robots)
{
    while (!robots.empty()) {
        const RobotId robot = robots.back();
        robots.pop_back();
        const CellId cell = entries_[indexOf(robot)].cell;
        for (int step = 1; step <= setting_.horizon; ++step) {
            if (const RobotId other = reservations_.holderOf(cell, step); other != RobotId::None) {
                lift(other);
                robots.push_back(other);
            }
        }
        Cells stay{};
        std::fill_n(stay.begin(), setting_.horizon, cell);
        put(robot, entries_[indexOf(robot)].inherited = *scorerOf(robot).score(stay));
    }
}

bool Plan::closesRing(RobotId robot) const
{
    if (allowsRings_)
        return false;
    CellId from = entries_[indexOf(robot)].cell;
    for (int step = 0; step < setting_.horizon; from = pathOf(robot).cells[step++]) {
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

} // namespace simwright::warehouse::traffic
