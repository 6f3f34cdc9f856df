#include "warehouse/continuous/GoalQueues.h"

#include <algorithm>

namespace simwright::warehouse {
namespace {

/// How much further off each robot waits than the one before it, in cells.
constexpr int spacing = 3;

} // namespace

void GoalQueues::admit(std::span<Traveller> robots, const std::function<bool(std::size_t)>& isOutOfAction)
{
    const auto queuesFor = [&](std::size_t i) {
        const Traveller& robot = robots[i];
        return robot.isIdle || (robot.cell != robot.goal && isOutOfAction(i)) ? CellId::None : robot.goal;
    };
    for (auto& entry : queues_)
        std::erase_if(entry.second, [&](std::size_t i) { return queuesFor(i) != entry.first; });
    std::erase_if(queues_, [](const auto& entry) { return entry.second.empty(); });

    for (std::size_t i = 0; i < robots.size(); ++i) {
        const CellId goal = queuesFor(i);
        if (goal == CellId::None)
            continue;
        Traveller& robot = robots[i];
        const int distance = std::abs(grid_.rowOf(goal) - grid_.rowOf(robot.cell)) +
                             std::abs(grid_.columnOf(goal) - grid_.columnOf(robot.cell));
        if (distance > 1 && !queues_.contains(goal))
            continue;
        std::vector<std::size_t>& queue = queues_[goal];
        const auto turn = std::ranges::find(queue, i) - queue.begin();
        if (distance > 1 + spacing * turn)
            continue;
        if (turn == std::ssize(queue))
            queue.push_back(i);
        if (turn > 0 && distance > 0) {
            robot.goal = robot.nextGoal = CellId::None;
            robot.isIdle = true;
        }
    }
}

} // namespace simwright::warehouse
