#include "RouteFollowers.h"

#include <algorithm>

namespace simwright::warehouse {
namespace {

/// A robot that goes round avoids the others within this many rows and columns.
constexpr int sight = 2;

} // namespace

RouteFollowers::RouteFollowers(const Grid& grid, const MoveRules& rules, FindRoute findRoute,
                               DrawPatience drawPatience, Random random)
    : grid_(grid),
      rules_(rules),
      findRoute_(std::move(findRoute)),
      drawPatience_(std::move(drawPatience)),
      random_(random),
      occupants_(grid.size(), RobotId::None),
      isBlocked_(grid.size())
{
}

void RouteFollowers::step(const Traffic& traffic, std::span<Action> actions)
{
    followers_.resize(traffic.robots.size());
    const std::vector<RobotId> robots = followers_.ids();
    for (const RobotId robot : robots)
        occupants_[traffic.robots[indexOf(robot)].cell] = robot;
    for (const CellId cell : traffic.blocked)
        isBlocked_.at(indexOf(cell)) = true;

    for (const RobotId robot : robots)
        keepRoute(robot, traffic);
    for (const RobotId robot : robots) {
        std::optional<int>& patience = followers_[robot].patience;
        if (patience && traffic.robots[indexOf(robot)].heldFor == 0 && --*patience < 0)
            goRound(robot, traffic);
    }
    moveWhoCan(traffic, actions);

    for (const Traveller& robot : traffic.robots)
        occupants_[robot.cell] = RobotId::None;
    for (const CellId cell : traffic.blocked)
        isBlocked_[indexOf(cell)] = false;
}

void RouteFollowers::keepRoute(RobotId robot, const Traffic& traffic)
{
    const Traveller& traveller = traffic.robots[indexOf(robot)];
    Follower& follower = followers_[robot];
    if (!follower.ahead.empty() && follower.ahead.back() == traveller.cell)
        follower.ahead.pop_back();
    const bool isOffRoute = !follower.ahead.empty() && !headingBetween(traveller.cell, follower.ahead.back());
    if (follower.goal != traveller.goal || isOffRoute)
        follower = {.goal = traveller.goal};
    if (follower.ahead.empty() && !follower.isStranded)
        plan(robot, traffic, traffic.blocked);
}

void RouteFollowers::plan(RobotId robot, const Traffic& traffic, std::span<const CellId> blocked)
{
    const Traveller& traveller = traffic.robots[indexOf(robot)];
    Follower& follower = followers_[robot];
    follower = {.goal = traveller.goal};
    if (traveller.goal == CellId::None || traveller.goal == traveller.cell)
        return;
    follower.ahead = findRoute_({robot, traveller.cell, traveller.goal, blocked});
    std::ranges::reverse(follower.ahead);
    follower.isStranded = follower.ahead.empty();
    if (follower.isStranded)
        follower.patience = drawPatience_(robot);
}

void RouteFollowers::goRound(RobotId robot, const Traffic& traffic)
{
    const Traveller& traveller = traffic.robots[indexOf(robot)];
    Follower& follower = followers_[robot];
    const CellId next = follower.ahead.empty() ? CellId::None : follower.ahead.back();
    if (next == CellId::None || isBlocked_[indexOf(next)]) {
        plan(robot, traffic, traffic.blocked);
        return;
    }
    follower.patience.reset();
    const RobotId other = occupants_[next];
    if (other == RobotId::None)
        return;

    if (next != traveller.goal) {
        const std::vector<CellId> detour =
            findRoute_({robot, traveller.cell, traveller.goal, lookAround(robot, traffic)});
        if (!detour.empty()) {
            follower.ahead.assign(detour.rbegin(), detour.rend());
            return;
        }
    }
    // There is no way round, so one of the two makes room.
    if (traffic.robots[indexOf(other)].heldFor > 0)
        return;
    if (followers_[other].ahead.empty())
        stepAside(other, traffic);
    else if (random_.chance(0.5))
        stepAside(robot, traffic);
}

std::vector<CellId> RouteFollowers::lookAround(RobotId robot, const Traffic& traffic)
{
    const Traveller& traveller = traffic.robots[indexOf(robot)];
    std::vector<CellId>& parked = followers_[robot].parkedMet;
    std::erase_if(parked, [&](CellId cell) { return !isTaken(cell); });
    std::vector<CellId> blocked = parked;
    blocked.insert(blocked.end(), traffic.blocked.begin(), traffic.blocked.end());
    const int row = grid_.rowOf(traveller.cell);
    const int column = grid_.columnOf(traveller.cell);
    for (int down = -sight; down <= sight; ++down) {
        for (int right = -sight; right <= sight; ++right) {
            const CellId cell = grid_.cellAt(row + down, column + right);
            if (cell == CellId::None || cell == traveller.goal || occupants_[cell] == RobotId::None)
                continue;
            blocked.push_back(cell);
            if (followers_[occupants_[cell]].ahead.empty() && std::ranges::count(parked, cell) == 0)
                parked.push_back(cell);
        }
    }
    return blocked;
}

void RouteFollowers::stepAside(RobotId robot, const Traffic& traffic)
{
    const Traveller& traveller = traffic.robots[indexOf(robot)];
    std::vector<CellId> free;
    for (const Heading heading : headings) {
        const CellId cell = grid_.after(traveller.cell, heading);
        if (cell != CellId::None && !isTaken(cell))
            free.push_back(cell);
    }
    if (!free.empty())
        followers_[robot] = {.goal = traveller.goal, .ahead = {free[random_.below(free.size())]}};
}

std::optional<Heading> RouteFollowers::headingBetween(CellId from, CellId to) const
{
    for (const Heading heading : headings) {
        if (grid_.after(from, heading) == to)
            return heading;
    }
    return std::nullopt;
}

void RouteFollowers::moveWhoCan(const Traffic& traffic, std::span<Action> actions)
{
    // Robots that face their next cell, by that cell.
    std::vector<std::pair<CellId, RobotId>> wishes;
    for (const RobotId robot : followers_.ids()) {
        const Traveller& traveller = traffic.robots[indexOf(robot)];
        const std::vector<CellId>& ahead = followers_[robot].ahead;
        if (ahead.empty() || traveller.heldFor > 0)
            continue;
        const Heading heading = headingBetween(traveller.cell, ahead.back()).value();
        if (!rules_.turnsTakeAStep || heading == traveller.heading)
            wishes.emplace_back(ahead.back(), robot);
        else if (heading == turned(traveller.heading, -1))
            actions[indexOf(robot)] = Action::TurnLeft;
        else
            actions[indexOf(robot)] = Action::TurnRight;
    }
    std::ranges::sort(wishes);

    // Each queue starts at an empty cell, so there is no swap and no ring. A draw settles who enters a cell.
    const auto wishedCell = &std::pair<CellId, RobotId>::first;
    for (auto first = wishes.begin(); first != wishes.end();) {
        CellId vacant = first->first;
        first = std::ranges::upper_bound(wishes, vacant, {}, wishedCell);
        if (isTaken(vacant))
            continue;
        while (!isBlocked_[indexOf(vacant)]) {
            const auto rivals = std::ranges::equal_range(wishes, vacant, {}, wishedCell);
            if (rivals.empty())
                break;
            const RobotId robot = rivals[static_cast<std::ptrdiff_t>(random_.below(rivals.size()))].second;
            const CellId from = traffic.robots[indexOf(robot)].cell;
            actions[indexOf(robot)] =
                rules_.turnsTakeAStep ? Action::Forward : moveTowards(headingBetween(from, vacant).value());
            vacant = from;
        }
    }

    for (const auto& [cell, robot] : wishes) {
        std::optional<int>& patience = followers_[robot].patience;
        if (actions[indexOf(robot)] != Action::Wait)
            patience.reset();
        else if (!patience)
            patience = drawPatience_(robot);
    }
}

} // namespace simwright::warehouse
