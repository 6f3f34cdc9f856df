#include "Marshal.h"

#include <algorithm>
#include <map>

namespace simwright::warehouse::traffic {
namespace {

// In steps without progress.
constexpr int patience = 6;
constexpr int patienceAtDeadEnd = 8;
constexpr int patienceInJam = 40;

constexpr Cost privilegedWay = 6 * stepCost;
constexpr std::size_t longestPrivilege = 100;
/// A jam in which everyone has the right of way only grows.
constexpr std::size_t fewestPrivileges = 8;
constexpr std::size_t robotsPerPrivilege = 1000;

constexpr std::size_t clearedCells = 24;
constexpr std::size_t mostClearingsPerStep = 4;
constexpr std::size_t mostCellsSearched = 400;
/// In seconds.
constexpr double tightSlack = 15;

constexpr int idleWeight = 1;
constexpr int usualWeight = 4;
constexpr int hurriedWeight = 8;

enum class Tier { GoingAside, LeavingDeadEnd, Stuck, Hurried, Working, Idle };

std::int64_t precedenceOf(Tier tier, std::int64_t within)
{
    return (static_cast<std::int64_t>(tier) << 40) + within;
}

} // namespace

Marshal::Marshal(const Roads& roads, std::size_t robots, const Random& random)
    : roads_(roads),
      random_(random),
      records_(robots),
      standings_(robots),
      occupants_(roads.size(), RobotId::None)
{
}

std::span<const Traveller> Marshal::redirect(std::span<const Traveller> robots)
{
    ++step_;
    for (const Traveller& robot : robots_)
        occupants_[indexOf(robot.cell)] = RobotId::None;
    robots_.assign(robots.begin(), robots.end());
    for (std::size_t i = 0; i < robots.size(); ++i) {
        occupants_[indexOf(robots[i].cell)] = static_cast<RobotId>(i);
        std::optional<Aside>& aside = records_[i].aside;
        if (!aside)
            continue;
        const Traveller& other = robots[aside->forRobot];
        if (step_ >= aside->endsIn || other.cell == aside->awaited || other.goal != aside->theirGoal) {
            aside.reset();
        } else {
            robots_[i].goal = aside->refuge;
            robots_[i].isIdle = true;
        }
    }
    return robots_;
}

std::span<const Standing> Marshal::rank(const Navigator& navigator, const std::vector<bool>& isBlocked)
{
    updatePrivileges(navigator);
    std::vector<std::pair<std::int64_t, std::size_t>> stuck;
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        standings_[i] = standingOf(i, navigator);
        if (navigator.progressOf(i).stalledFor >= patienceAtDeadEnd && robots_[i].heldFor == 0 &&
            step_ >= records_[i].nextClearingIn)
            stuck.emplace_back(standings_[i].precedence, i);
    }
    std::ranges::sort(stuck);
    std::size_t clearings = 0;
    for (const auto& [precedence, robot] : stuck) {
        if (!records_[robot].aside && clearWayFor(robot, navigator, isBlocked) &&
            ++clearings == mostClearingsPerStep)
            break;
    }
    return standings_;
}

void Marshal::updatePrivileges(const Navigator& navigator)
{
    std::size_t vacancies = fewestPrivileges + robots_.size() / robotsPerPrivilege;
    std::vector<std::pair<int, std::size_t>> applicants;
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        const Traveller& robot = robots_[i];
        const Navigator::Progress& progress = navigator.progressOf(i);
        std::optional<Privilege>& privilege = records_[i].privilege;
        if (privilege &&
            (robot.cell == robot.goal || privilege->goal != robot.goal ||
             progress.gained >= privilege->endsAtGain || step_ > privilege->since + longestPrivilege)) {
            privilege.reset();
            records_[i].privilegeEndedIn = step_;
        }
        // One that has had its turn in vain queues again from the back.
        const int waited =
            std::min(progress.stalledFor, static_cast<int>(step_ - records_[i].privilegeEndedIn));
        if (privilege)
            --vacancies;
        else if (waited >= patience)
            applicants.emplace_back(-waited, i);
    }
    const auto last =
        applicants.begin() + static_cast<std::ptrdiff_t>(std::min(vacancies, applicants.size()));
    std::ranges::partial_sort(applicants, last);
    for (const auto& [waited, i] : std::span(applicants.begin(), last))
        records_[i].privilege = {step_, navigator.progressOf(i).gained + privilegedWay, robots_[i].goal};
}

Standing Marshal::standingOf(std::size_t i, const Navigator& navigator) const
{
    const Traveller& robot = robots_[i];
    const Navigator::Progress& progress = navigator.progressOf(i);
    const std::optional<Privilege>& privilege = records_[i].privilege;
    const bool isThere = robot.cell == robot.goal || robot.goal == CellId::None;

    if (records_[i].aside && !isThere)
        return {precedenceOf(Tier::GoingAside, progress.costToGo), usualWeight, true};
    if (isLeavingDeadEnd(i, navigator))
        return {precedenceOf(Tier::LeavingDeadEnd, -roads_.depthOf(robot.cell)), usualWeight,
                privilege.has_value()};
    if (privilege)
        return {precedenceOf(Tier::Stuck, static_cast<std::int64_t>(privilege->since)), usualWeight, true};
    if (robot.isIdle || robot.goal == CellId::None)
        return {precedenceOf(Tier::Idle, isThere ? std::numeric_limits<Cost>::max() : progress.costToGo),
                idleWeight};
    // A task that is lost by far gains nothing from haste.
    if (std::abs(robot.slack) < tightSlack)
        return {precedenceOf(Tier::Hurried, std::llround(std::abs(robot.slack))), hurriedWeight};
    return {precedenceOf(Tier::Working, progress.costToGo), usualWeight};
}

bool Marshal::isLeavingDeadEnd(std::size_t robot, const Navigator& navigator) const
{
    const int depth = roads_.depthOf(robots_[robot].cell);
    if (depth == 0)
        return false;
    const std::vector<CellId> route = navigator.routeOf(robot, robots_[robot], 1);
    return !route.empty() && roads_.depthOf(route.front()) < depth;
}

bool Marshal::clearWayFor(std::size_t robot, const Navigator& navigator, const std::vector<bool>& isBlocked)
{
    const Traveller& traveller = robots_[robot];
    records_[robot].nextClearingIn = step_ + patienceAtDeadEnd / 2;
    std::vector<CellId> taboo = navigator.routeOf(robot, traveller, clearedCells);
    const auto isInDeadEnd = [&](CellId cell) { return roads_.depthOf(cell) > 0; };
    const std::size_t near = std::min<std::size_t>(taboo.size(), 2);
    if ((navigator.progressOf(robot).stalledFor < patienceInJam || !records_[robot].privilege) &&
        std::none_of(taboo.begin(), taboo.begin() + static_cast<std::ptrdiff_t>(near), isInDeadEnd))
        return false;

    // Those just ahead, and all that are in the dead end. The farthest chooses first, and so the nearest
    // refuge.
    std::vector<std::size_t> blockers;
    for (std::size_t ahead = 0; ahead < taboo.size() && (ahead < near || isInDeadEnd(taboo[ahead]));
         ++ahead) {
        const RobotId other = occupants_[indexOf(taboo[ahead])];
        if (other == RobotId::None)
            continue;
        if (robots_[indexOf(other)].heldFor > 0 || records_[indexOf(other)].aside)
            return false;
        blockers.insert(blockers.begin(), indexOf(other));
    }
    if (blockers.empty())
        return false;

    const CellId awaited = robots_[blockers.front()].cell;
    taboo.push_back(traveller.cell);
    for (const std::size_t blocker : blockers) {
        const std::vector<CellId> way = wayAside(robots_[blocker].cell, taboo, isBlocked);
        if (way.empty())
            continue;
        taboo.insert(taboo.end(), way.begin(), way.end());
        records_[blocker].aside = {way.back(), robot, awaited, traveller.goal, step_ + 12 + 4 * way.size()};
    }
    return true;
}

/// To one of the nearest cells that are not taboo, by chance, so that an attempt that fails is not repeated.
std::vector<CellId> Marshal::wayAside(CellId from, std::span<const CellId> taboo,
                                      const std::vector<bool>& isBlocked)
{
    std::map<CellId, CellId> cameFrom{{from, CellId::None}};
    std::vector<CellId> queue{from};
    CellId refuge = CellId::None;
    for (std::size_t next = 0; next < queue.size() && next < mostCellsSearched; ++next) {
        const CellId cell = queue[next];
        if (cell != from && std::ranges::find(taboo, cell) == taboo.end()) {
            refuge = cell;
            if (random_.chance(0.5))
                break;
        }
        for (const Heading move : headings) {
            const CellId to = roads_.after(cell, move);
            if (to == CellId::None || isBlocked[indexOf(to)])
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
