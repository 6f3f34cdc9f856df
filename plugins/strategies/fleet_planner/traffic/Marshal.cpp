#include "Marshal.h"

#include <algorithm>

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

constexpr std::size_t clearedCells = 64;
constexpr std::size_t mostManoeuvresPerStep = 4;
/// In seconds.
constexpr double tightSlack = 15;

constexpr int idleWeight = 1;
constexpr int usualWeight = 4;
constexpr int hurriedWeight = 8;

/// From first to last.
enum class Tier { GoingAside, Passing, LeavingDeadEnd, Stuck, Hurried, Working, StuckAndIdle, Idle };

std::int64_t precedenceOf(Tier tier, std::int64_t within)
{
    return (static_cast<std::int64_t>(tier) << 40) + within;
}

} // namespace

Marshal::Marshal(const Roads& roads, const Navigator& navigator, Untangler& untangler, std::size_t robots)
    : roads_(roads), navigator_(navigator), untangler_(untangler), records_(robots), standings_(robots)
{
}

std::span<const Standing> Marshal::rank(std::span<const Traveller> robots, const std::vector<bool>& isBlocked)
{
    ++step_;
    robots_ = robots;
    updatePrivileges();
    for (std::size_t i = 0; i < robots.size(); ++i)
        standings_[i] = standingOf(i);
    untangle(isBlocked);
    return standings_;
}

void Marshal::updatePrivileges()
{
    std::size_t vacancies = fewestPrivileges + robots_.size() / robotsPerPrivilege;
    std::vector<std::pair<int, std::size_t>> applicants;
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        const Traveller& robot = robots_[i];
        const Navigator::Progress& progress = navigator_.progressOf(i);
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
        records_[i].privilege = {step_, navigator_.progressOf(i).gained + privilegedWay, robots_[i].goal};
}

Standing Marshal::standingOf(std::size_t i) const
{
    const Traveller& robot = robots_[i];
    const Navigator::Progress& progress = navigator_.progressOf(i);
    const std::optional<Privilege>& privilege = records_[i].privilege;
    const bool isThere = robot.cell == robot.goal || robot.goal == CellId::None;

    if (untangler_.isAside(i) && !isThere)
        return {precedenceOf(Tier::GoingAside, -progress.costToGo), usualWeight, true};
    if (untangler_.isPassing(i))
        return {precedenceOf(Tier::Passing, progress.costToGo), usualWeight, true};
    if (isLeavingDeadEnd(i))
        return {precedenceOf(Tier::LeavingDeadEnd, -roads_.depthOf(robot.cell)), usualWeight,
                privilege.has_value()};
    if (privilege) {
        const Tier tier = robot.isIdle ? Tier::StuckAndIdle : Tier::Stuck;
        return {precedenceOf(tier, static_cast<std::int64_t>(privilege->since)), usualWeight, true};
    }
    if (robot.isIdle || robot.goal == CellId::None)
        return {precedenceOf(Tier::Idle, isThere ? std::numeric_limits<Cost>::max() : progress.costToGo),
                idleWeight};
    // A task that is lost by far gains nothing from haste.
    if (std::abs(robot.slack) < tightSlack)
        return {precedenceOf(Tier::Hurried, std::llround(std::abs(robot.slack))), hurriedWeight};
    return {precedenceOf(Tier::Working, progress.costToGo), usualWeight};
}

bool Marshal::isLeavingDeadEnd(std::size_t robot) const
{
    const int depth = roads_.depthOf(robots_[robot].cell);
    if (depth == 0)
        return false;
    const std::vector<CellId> route = navigator_.routeOf(robot, robots_[robot], 1);
    return !route.empty() && roads_.depthOf(route.front()) < depth;
}

void Marshal::untangle(const std::vector<bool>& isBlocked)
{
    std::vector<std::pair<std::int64_t, std::size_t>> stuck;
    for (std::size_t i = 0; i < robots_.size(); ++i) {
        if (navigator_.progressOf(i).stalledFor >= patienceAtDeadEnd && step_ >= records_[i].nextUntanglingIn)
            stuck.emplace_back(standings_[i].precedence, i);
    }
    std::ranges::sort(stuck);
    std::size_t begun = 0;
    for (const auto& [precedence, i] : stuck) {
        records_[i].nextUntanglingIn = step_ + 3;
        const std::vector<CellId> ahead = navigator_.routeOf(i, robots_[i], 2);
        const bool isAtDeadEnd =
            std::ranges::any_of(ahead, [&](CellId cell) { return roads_.depthOf(cell) > 0; });
        const bool isInJam = navigator_.progressOf(i).stalledFor >= patienceInJam && records_[i].privilege;
        if ((isAtDeadEnd || isInJam) &&
            untangler_.clearWay(i, navigator_.routeOf(i, robots_[i], clearedCells), isBlocked) &&
            ++begun == mostManoeuvresPerStep)
            return;
    }
}

} // namespace simwright::warehouse::traffic
