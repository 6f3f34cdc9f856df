#include "Untangler.h"

#include <algorithm>
#include <map>

namespace simwright::warehouse::traffic {
namespace {

/// Outside dead ends, only robots this near are in the way.
constexpr std::size_t nearCells = 2;
constexpr std::size_t mostCellsSearched = 400;

bool contains(std::span<const CellId> cells, CellId cell)
{
    return std::ranges::find(cells, cell) != cells.end();
}

} // namespace

Untangler::Untangler(const Roads& roads, std::size_t robots, const Random& random)
    : roads_(roads), random_(random), roles_(robots), occupants_(roads.size(), RobotId::None)
{
}

std::span<const Traveller> Untangler::redirect(std::span<const Traveller> robots)
{
    ++step_;
    for (const Traveller& robot : robots_)
        occupants_[indexOf(robot.cell)] = RobotId::None;
    robots_.assign(robots.begin(), robots.end());
    for (std::size_t i = 0; i < robots.size(); ++i)
        occupants_[indexOf(robots[i].cell)] = static_cast<RobotId>(i);

    std::erase_if(manoeuvres_, [&](const Manoeuvre& manoeuvre) { return isOver(manoeuvre); });
    std::ranges::fill(roles_, Role::None);
    const auto sendAside = [&](const Refuge& refuge) {
        robots_[refuge.robot].goal = refuge.cell;
        robots_[refuge.robot].isIdle = true;
        roles_[refuge.robot] = Role::Aside;
    };
    for (Manoeuvre& manoeuvre : manoeuvres_) {
        manoeuvre.isWayClear =
            manoeuvre.isWayClear || std::ranges::none_of(manoeuvre.others, [&](const Refuge& other) {
                return contains(manoeuvre.way, robots[other.robot].cell);
            });
        std::ranges::for_each(manoeuvre.others, sendAside);
        if (manoeuvre.isWayClear)
            roles_[manoeuvre.passer.robot] = Role::Passing;
        else
            sendAside(manoeuvre.passer);
    }
    return robots_;
}

bool Untangler::isOver(const Manoeuvre& manoeuvre) const
{
    const Traveller& passer = robots_[manoeuvre.passer.robot];
    return step_ >= manoeuvre.endsIn || passer.goal != manoeuvre.goal || passer.cell == manoeuvre.end;
}

/// The farthest first.
std::vector<std::size_t> Untangler::robotsOn(std::span<const CellId> route) const
{
    std::vector<std::size_t> robots;
    for (std::size_t i = 0; i < route.size() && (i < nearCells || roads_.depthOf(route[i]) > 0); ++i) {
        if (const RobotId robot = occupants_[indexOf(route[i])]; robot != RobotId::None)
            robots.insert(robots.begin(), indexOf(robot));
    }
    return robots;
}

/// The cell itself, and those from there to the mouth of its dead end.
std::vector<CellId> Untangler::wayOutFrom(CellId cell) const
{
    std::vector<CellId> way{cell};
    for (int depth = roads_.depthOf(cell); depth > 0; --depth) {
        for (const Heading side : headings) {
            const CellId next = roads_.grid().beside(way.back(), side);
            if (roads_.grid().isFree(next) && roads_.depthOf(next) == depth - 1) {
                way.push_back(next);
                break;
            }
        }
    }
    return way;
}

bool Untangler::clearWay(std::size_t robot, std::vector<CellId> route, const std::vector<bool>& isBlocked)
{
    const Traveller& passer = robots_[robot];
    const std::vector<std::size_t> others = robotsOn(route);
    const auto isImmovable = [&](std::size_t other) {
        return roles_[other] != Role::None || robots_[other].heldFor > 0;
    };
    const auto hasWork = [&](std::size_t other) { return !robots_[other].isIdle; };
    if (others.empty() || isImmovable(robot) || std::ranges::any_of(others, isImmovable) ||
        (passer.isIdle && std::ranges::any_of(others, hasWork)))
        return false;

    // The passer backs out to the side of a junction, and the others take another side.
    const std::vector<CellId> wayOut = wayOutFrom(passer.cell);
    route.insert(route.end(), wayOut.begin(), wayOut.end());
    const std::vector<CellId> retreat = wayAside(passer.cell, route, route.front(), isBlocked);
    Manoeuvre manoeuvre{.passer = {robot, retreat.empty() ? passer.cell : retreat.back()},
                        .goal = passer.goal,
                        .end = robots_[others.front()].cell};
    route.insert(route.end(), retreat.begin(), retreat.end());
    manoeuvre.way = route;

    std::size_t longestWay = 0;
    for (const std::size_t other : others) {
        const std::vector<CellId> way =
            wayAside(robots_[other].cell, route, manoeuvre.passer.cell, isBlocked);
        if (way.empty())
            return false;
        route.insert(route.end(), way.begin(), way.end());
        manoeuvre.others.push_back({other, way.back()});
        longestWay = std::max(longestWay, way.size());
    }
    // Time for them to get out and the passer to get in, with turns and delays.
    manoeuvre.endsIn = step_ + 12 + 5 * longestWay;
    roles_[robot] = Role::Aside;
    for (const std::size_t other : others)
        roles_[other] = Role::Aside;
    manoeuvres_.push_back(std::move(manoeuvre));
    return true;
}

/// To one of the nearest cells that are not taboo, by chance, so that an attempt that fails is not repeated.
std::vector<CellId> Untangler::wayAside(CellId from, std::span<const CellId> taboo, CellId closed,
                                        const std::vector<bool>& isBlocked)
{
    std::map<CellId, CellId> cameFrom{{from, CellId::None}};
    std::vector<CellId> queue{from};
    CellId refuge = CellId::None;
    for (std::size_t next = 0; next < queue.size() && next < mostCellsSearched; ++next) {
        const CellId cell = queue[next];
        if (!contains(taboo, cell)) {
            refuge = cell;
            if (random_.chance(0.5))
                break;
        }
        for (const Heading move : headings) {
            const CellId to = roads_.after(cell, move);
            if (to == CellId::None || to == closed || isBlocked[indexOf(to)])
                continue;
            const RobotId other = occupants_[indexOf(to)];
            if ((other == RobotId::None || robots_[indexOf(other)].heldFor == 0) &&
                cameFrom.emplace(to, cell).second)
                queue.push_back(to);
        }
    }
    std::vector<CellId> way;
    for (CellId cell = refuge; cell != CellId::None; cell = cameFrom[cell])
        way.insert(way.begin(), cell);
    return way;
}

} // namespace simwright::warehouse::traffic
