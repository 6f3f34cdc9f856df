#include "strategies/assigning/Reach.h"

#include <algorithm>
#include <map>

namespace simwright::warehouse {
namespace {

/// Robot n fetches order n, item by item. Later orders go to the next free robot, oldest first.
class PerOrderAssigner final : public Assigner {
public:
    std::vector<Assignment> assign(Board& board) override
    {
        const std::span<const Worker> robots = board.robots();
        std::vector<Assignment> changes;
        // These have work waiting for them, whether or not they can start on it now.
        std::vector<bool> isEngaged(robots.size());
        std::vector<const Task*> ownerless;
        std::map<OrderId, RobotId> stillOpen;
        for (const TaskId id : board.unfinished()) {
            const Task& task = board.task(id);
            const RobotId owner = ownerOf(board, task);
            if (owner != RobotId::None)
                stillOpen.emplace(task.order, owner);
            if (task.robot != RobotId::None)
                continue;
            if (!canDo(board, owner, task)) {
                ownerless.push_back(&task);
                continue;
            }
            if (!isEngaged[indexOf(owner)] && isIdle(robots[indexOf(owner)]))
                changes.push_back({owner, id});
            isEngaged[indexOf(owner)] = true;
        }
        owners_ = std::move(stillOpen);

        std::vector<RobotId> free;
        for (std::size_t i = 0; i < robots.size(); ++i) {
            if (!isEngaged[i] && isIdle(robots[i]))
                free.push_back(static_cast<RobotId>(i));
        }
        handOut(board, ownerless, std::move(free), changes);
        return changes;
    }

private:
    bool canDo(Board& board, RobotId robot, const Task& task)
    {
        return robot != RobotId::None && reach_.canDo(board, board.robots()[indexOf(robot)].cell, task);
    }

    RobotId ownerOf(Board& board, const Task& task)
    {
        if (const auto known = owners_.find(task.order); known != owners_.end())
            return known->second;
        const auto namesake = static_cast<RobotId>(task.order);
        return indexOf(namesake) < board.robots().size() && canDo(board, namesake, task) ? namesake
                                                                                         : RobotId::None;
    }

    /// For new orders, tasks of no order, and items that their order's robot cannot reach.
    void handOut(Board& board, std::span<const Task* const> tasks, std::vector<RobotId> free,
                 std::vector<Assignment>& changes)
    {
        for (const Task* task : tasks) {
            if (free.empty())
                return;
            if (const auto known = owners_.find(task->order);
                known != owners_.end() && canDo(board, known->second, *task))
                continue;
            const auto robot =
                std::ranges::find_if(free, [&](RobotId each) { return canDo(board, each, *task); });
            if (robot == free.end())
                continue;
            changes.push_back({*robot, task->id});
            if (task->order != OrderId::None)
                owners_.emplace(task->order, *robot);
            free.erase(robot);
        }
    }

    Reach reach_;
    std::map<OrderId, RobotId> owners_;
};

class PerOrderPlugin final : public StrategyPlugin {
public:
    Schema properties() const override { return {}; }

    std::unique_ptr<Strategy> create(const Settings& /*settings*/, RunContext& /*context*/) const override
    {
        return std::make_unique<PerOrderAssigner>();
    }
};

} // namespace
} // namespace simwright::warehouse

SIMWRIGHT_PLUGIN(simwright::warehouse::PerOrderPlugin)
