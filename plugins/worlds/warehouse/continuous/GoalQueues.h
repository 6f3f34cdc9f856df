#pragma once

#include <simwright/warehouse/Planner.h>

#include <functional>
#include <map>
#include <unordered_map>

namespace simwright::warehouse {

/// Makes the robots that are bound for one cell take turns, and wait well apart. In a throng round the cell
/// they would shut in the one that is done, and each move to free it would start and end at rest.
class GoalQueues {
public:
    explicit GoalQueues(const Grid& grid) : grid_(grid) {}

    /// Takes the goal from each robot that is as near to it as its turn allows, so that it stands and may be
    /// pushed. One that `isOutOfAction` loses its turn, unless it is on the goal.
    void admit(std::span<Traveller> robots, const std::function<bool(std::size_t)>& isOutOfAction);

private:
    struct Queue {
        /// In order of arrival.
        std::vector<std::size_t> robots;
        /// To the goal, from the cells near it. Filled when a second robot comes.
        std::unordered_map<CellId, int> moves;
    };

    bool isWithin(int moves, const Traveller& robot, Queue& queue) const;

    const Grid& grid_;
    /// By goal.
    std::map<CellId, Queue> queues_;
};

} // namespace simwright::warehouse
