#include "Negotiation.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace simwright::warehouse::traffic {
namespace {

/// In a step. It bounds the work in a jam.
constexpr int mostPushesOfARobot = 10;
constexpr int mostPushesInAChain = 200;
constexpr int mostReseatsInAChain = 20;
/// The share of paths for which a chain pushes nobody, so that no two attempts are alike.
constexpr unsigned eighthsSkipped = 3;

} // namespace

Negotiation::Negotiation(Plan& plan, const Random& random)
    : plan_(plan), random_(random), members_(plan.robots())
{
    for (std::size_t i = 0; i < plan.robots(); ++i)
        order_.push_back(static_cast<RobotId>(i));
}

void Negotiation::settleByPrecedence(std::span<const Standing> standings)
{
    std::vector<std::pair<std::int64_t, RobotId>> order;
    order.reserve(standings.size());
    for (std::size_t i = 0; i < standings.size(); ++i)
        order.emplace_back(standings[i].precedence, static_cast<RobotId>(i));
    std::ranges::sort(order);
    for (std::uint32_t rank = 0; rank < order.size(); ++rank)
        members_[indexOf(order[rank].second)] = {rank};

    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
        const RobotId robot = order[rank].second;
        if (members_[indexOf(robot)].rank != rank || plan_.regretOf(robot) <= 0 ||
            plan_.takeBestIfFree(robot))
            continue;
        const Path& before = plan_.pathOf(robot);
        plan_.lift(robot);
        int effort = mostPushesInAChain;
        if (!push(robot, rank, effort))
            plan_.put(robot, before);
    }
}

bool Negotiation::push(RobotId robot, std::uint32_t rank, int& effort)
{
    Member& member = members_[indexOf(robot)];
    const std::uint32_t ownRank = std::exchange(member.rank, rank);
    const bool isFirst = ownRank == rank;
    ++member.pushes;
    --effort;
    const auto isMovable = [&](RobotId other) {
        const Member& candidate = members_[indexOf(other)];
        return candidate.rank > rank && (isFirst || candidate.pushes < mostPushesOfARobot);
    };
    for (const Path& path : plan_.choicesOf(robot)) {
        const auto obstacles = plan_.obstaclesOn(robot, path, effort > 0 ? 1 : 0, isMovable);
        if (!obstacles)
            continue;
        const RobotId other = obstacles->count > 0 ? obstacles->robots[0] : RobotId::None;
        const Path* othersPath = other == RobotId::None ? nullptr : &plan_.pathOf(other);
        if (othersPath)
            plan_.lift(other);
        plan_.put(robot, path);
        if (!plan_.closesRing(robot) && (!othersPath || push(other, rank, effort)))
            return true;
        plan_.lift(robot);
        if (othersPath)
            plan_.put(other, *othersPath);
    }
    member.rank = ownRank;
    return false;
}

void Negotiation::refine(std::span<const Standing> standings, int rounds, std::size_t mostTries)
{
    standings_ = standings;
    tries_ = 0;
    for (int round = 0; round < rounds && tries_ < mostTries; ++round) {
        std::vector<RobotId> heldUp;
        for (const RobotId robot : order_) {
            if (plan_.regretOf(robot) > 0)
                heldUp.push_back(robot);
        }
        if (heldUp.empty())
            return;
        for (std::size_t left = heldUp.size(); left > 0 && tries_ < mostTries; --left) {
            const RobotId robot = std::exchange(heldUp[random_.below(left)], heldUp[left - 1]);
            // Early on a chain may lose a little, which leads out of local optima.
            const double done = std::max(static_cast<double>(round + 1) / rounds,
                                         static_cast<double>(tries_) / static_cast<double>(mostTries));
            const int weight = standings[indexOf(robot)].weight;
            const auto leeway = static_cast<int>(weight * stepScore * (1 - done) * random_.uniform());
            const Path& before = plan_.pathOf(robot);
            const int allowance = weight * plan_.regretOf(robot) + leeway;
            plan_.lift(robot);
            lifted_ = {robot};
            effort_ = mostReseatsInAChain;
            if (!reseat(allowance, &before))
                plan_.put(robot, before);
        }
    }
}

/// Finds paths for the lifted robots whose weighted regrets sum to `allowance` at most.
bool Negotiation::reseat(int allowance, const Path* shunned)
{
    if (lifted_.empty())
        return true;
    const RobotId robot = lifted_.back();
    const Standing& standing = standings_[indexOf(robot)];
    const Path& before = plan_.pathOf(robot);
    lifted_.pop_back();
    members_[indexOf(robot)].isInChain = true;
    --effort_;

    bool isSeated = false;
    std::uint64_t dice = random_.next();
    for (const Path& path : plan_.choicesOf(robot)) {
        const int left = allowance - standing.weight * plan_.regretOf(robot, path);
        if (left < 0 || (standing.hasRightOfWay && path.score > before.score))
            break;
        dice = std::rotl(dice, 3);
        if (shunned && path.cells == shunned->cells)
            continue;
        ++tries_;
        const bool mayPush = effort_ > 0 && (dice & 7) >= eighthsSkipped;
        const std::size_t limit = mayPush ? (lifted_.empty() ? Reservations::Obstacles::most : 1) : 0;
        const auto obstacles = plan_.obstaclesOn(
            robot, path, limit, [&](RobotId other) { return !members_[indexOf(other)].isInChain; });
        if (!obstacles)
            continue;

        const std::span<const RobotId> others(obstacles->robots.data(), obstacles->count);
        std::array<const Path*, Reservations::Obstacles::most> othersPaths{};
        int freed = 0;
        for (std::size_t i = 0; i < others.size(); ++i) {
            othersPaths[i] = &plan_.pathOf(others[i]);
            freed += standings_[indexOf(others[i])].weight * plan_.regretOf(others[i]);
            plan_.lift(others[i]);
            lifted_.push_back(others[i]);
        }
        plan_.put(robot, path);
        isSeated = !plan_.closesRing(robot) && reseat(left + freed, nullptr);
        if (isSeated)
            break;
        plan_.lift(robot);
        lifted_.resize(lifted_.size() - others.size());
        for (std::size_t i = 0; i < others.size(); ++i)
            plan_.put(others[i], *othersPaths[i]);
    }

    members_[indexOf(robot)].isInChain = false;
    if (!isSeated) {
        plan_.recall(robot, before);
        lifted_.push_back(robot);
    }
    return isSeated;
}

} // namespace simwright::warehouse::traffic
