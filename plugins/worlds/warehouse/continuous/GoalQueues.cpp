#include "warehouse/continuous/GoalQueues.h"

#include "warehouse/continuous/Flood.h"

#include <algorithm>

namespace simwright::warehouse {
namespace {

/// How much further off each robot waits than the one before it, in cells.
constexpr int spacing = 3;
constexpr std::size_t mostCellsMeasured = 1000;

} // namespace

void GoalQueues::admit(std::span<Traveller> robots, const std::function<bool(std::size_t)>& isOutOfAction)
{
    const auto queuesFor = [&](std::size_t i) {
        const Traveller& robot = robots[i];
        return robot.isIdle || (robot.cell != robot.goal && isOutOfAction(i)) ? CellId::None : robot.goal;
    };
    for (auto& entry : queues_)
        std::erase_if(entry.second.robots, [&](std::size_t i) { return queuesFor(i) != entry.first; });

    for (std::size_t i = 0; i < robots.size(); ++i) {
        if (queuesFor(i) == CellId::None)
            continue;
        Traveller& robot = robots[i];
        Queue& queue = queues_[robot.goal];
        const auto turn = static_cast<int>(std::ranges::find(queue.robots, i) - queue.robots.begin());
        if (!isWithin(1 + spacing * turn, robot, queue))
            continue;
        if (turn == std::ssize(queue.robots))
            queue.robots.push_back(i);
        if (turn > 0 && robot.cell != robot.goal) {
            robot.goal = robot.nextGoal = CellId::None;
            robot.isIdle = true;
        }
    }
    std::erase_if(queues_, [](const auto& entry) { return entry.second.robots.empty(); });
}

bool GoalQueues::isWithin(int moves, const Traveller& robot, Queue& queue) const
{
    const int rows = std::abs(grid_.rowOf(robot.goal) - grid_.rowOf(robot.cell));
    const int columns = std::abs(grid_.columnOf(robot.goal) - grid_.columnOf(robot.cell));
    if (rows + columns > moves)
        return false;
    if (rows + columns <= 1)
        return true;
    if (queue.moves.empty()) {
        const Flood flood(robot.goal, mostCellsMeasured,
                          [this](CellId cell, Heading move) { return grid_.before(cell, move); });
        queue.moves[robot.goal] = 0;
        for (const Flood::Node& node : std::span(flood.nodes()).subspan(1))
            queue.moves.emplace(node.cell, queue.moves.at(flood.nodes()[node.parent].cell) + 1);
    }
    const auto found = queue.moves.find(robot.cell);
    return found != queue.moves.end() && found->second <= moves;
}

} // namespace simwright::warehouse
