#include "Batch.h"
#include "strategies/assigning/Matching.h"
#include "strategies/assigning/NearbyCells.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace simwright::warehouse {
namespace {

/// For each hand, the indices of the jobs to weigh.
using Candidates = std::vector<std::vector<std::size_t>>;

Candidates everyPair(std::size_t hands, std::size_t jobs)
{
    std::vector<std::size_t> all(jobs);
    std::iota(all.begin(), all.end(), 0);
    return {hands, all};
}

/// The nearest jobs of each hand, and the nearest hands of each job, so that an urgent one far from all is
/// weighed too. A hand keeps the choice of its present job.
Candidates nearPairs(const Grid& grid, std::span<const Hand> hands, std::span<const Job> jobs,
                     std::size_t count)
{
    std::vector<CellId> handCells(hands.size());
    std::vector<CellId> jobCells(jobs.size());
    std::ranges::transform(hands, handCells.begin(), &Hand::cell);
    std::ranges::transform(jobs, jobCells.begin(), [](const Job& job) { return job.task->stops.front(); });
    const NearbyCells nearHands(grid, handCells);
    const NearbyCells nearJobs(grid, jobCells);

    Candidates candidates;
    for (const CellId cell : handCells)
        candidates.push_back(nearJobs.nearest(cell, count));
    for (std::size_t job = 0; job < jobs.size(); ++job) {
        for (const std::size_t hand : nearHands.nearest(jobCells[job], count))
            candidates[hand].push_back(job);
        const RobotId robot = jobs[job].task->robot;
        if (const auto own = std::ranges::lower_bound(hands, robot, {}, &Hand::robot);
            own != hands.end() && own->robot == robot)
            candidates[own - hands.begin()].push_back(job);
    }
    for (std::vector<std::size_t>& list : candidates) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
    return candidates;
}

std::vector<std::optional<std::size_t>> match(const Batch& batch, std::span<const Hand> hands,
                                              std::span<const Job> jobs, const Candidates& candidates)
{
    Offers offers(hands.size());
    double dearest = 0;
    for (std::size_t hand = 0; hand < hands.size(); ++hand) {
        offers[hand].reserve(candidates[hand].size());
        for (const std::size_t job : candidates[hand]) {
            if (const std::optional<double> cost = batch.cost(hands[hand], jobs[job])) {
                offers[hand].push_back({job, *cost});
                dearest = std::max(dearest, *cost);
            }
        }
    }
    return cheapestMatching(offers, jobs.size(), dearest + 1);
}

/// Matches all robots that have nothing on board to all items that are not picked up, afresh at each call.
class DeadlineAssigner final : public Assigner {
public:
    explicit DeadlineAssigner(const Settings& settings) : policy_(settings) {}

    std::vector<Assignment> assign(Board& board) override
    {
        const std::vector<TaskId> wanted = bestTasks(Batch(board, policy_, reach_), board.robots().size());
        std::vector<Assignment> changes;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (const Worker& robot = board.robots()[i]; robot.isAvailable && robot.task != wanted[i])
                changes.push_back({static_cast<RobotId>(i), wanted[i]});
        }
        return changes;
    }

private:
    /// By robot. In a large batch, those left over look ever farther until they have seen all that is left.
    std::vector<TaskId> bestTasks(const Batch& batch, std::size_t robots) const
    {
        std::vector<TaskId> wanted(robots, TaskId::None);
        std::vector<Hand> hands = batch.hands();
        std::vector<Job> jobs = batch.jobs();
        for (std::size_t count = policy_.neighbours; !hands.empty() && !jobs.empty(); count *= 2) {
            const bool isExact = batch.isSmall() || count >= std::min(hands.size(), jobs.size());
            const auto matches = match(batch, hands, jobs,
                                       isExact ? everyPair(hands.size(), jobs.size())
                                               : nearPairs(batch.grid(), hands, jobs, count));
            for (std::size_t hand = 0; hand < hands.size(); ++hand) {
                if (matches[hand])
                    wanted[indexOf(hands[hand].robot)] =
                        std::exchange(jobs[*matches[hand]].task, nullptr)->id;
            }
            if (isExact)
                break;
            std::erase_if(hands,
                          [&](const Hand& hand) { return wanted[indexOf(hand.robot)] != TaskId::None; });
            std::erase_if(jobs, [](const Job& job) { return !job.task; });
        }
        return wanted;
    }

    Policy policy_;
    Reach reach_;
};

class DeadlinePlugin final : public StrategyPlugin {
public:
    Schema properties() const override { return Policy::properties(); }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& /*context*/) const override
    {
        return std::make_unique<DeadlineAssigner>(settings);
    }
};

} // namespace
} // namespace simwright::warehouse

SIMWRIGHT_PLUGIN(simwright::warehouse::DeadlinePlugin)
