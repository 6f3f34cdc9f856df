#include "warehouse/benchmark/Lifelong.h"

namespace simwright::warehouse {
namespace {

Task taskThrough(std::span<const CellId> stops, RobotId robot)
{
    Task task;
    task.stops.assign(stops.begin(), stops.end());
    task.robot = robot;
    return task;
}

bool isFromAnOrder(const Task& task)
{
    return task.order != OrderId::None;
}

} // namespace

void TaskPool::update(Time /*now*/, TaskSink& sink)
{
    for (; missing_ > 0; --missing_)
        sink.release(taskThrough(tasks_[released_++ % tasks_.size()], RobotId::None));
}

void TaskPool::taskFinished(const Task& task, Time /*now*/)
{
    if (!isFromAnOrder(task))
        ++missing_;
}

GoalQueues::GoalQueues(CellLists goals, Dealing dealing, std::size_t robots, std::size_t depth)
    : goals_(std::move(goals)), dealing_(dealing), depth_(depth), queues_(robots)
{
}

void GoalQueues::update(Time /*now*/, TaskSink& sink)
{
    for (std::size_t robot = 0; robot < queues_.size(); ++robot) {
        for (Queue& queue = queues_[robot]; queue.dealt < queue.finished + depth_; ++queue.dealt, ++dealt_) {
            const std::optional<std::size_t> entry = nextEntry(robot);
            if (!entry)
                break;
            sink.release(taskThrough(goals_[*entry], static_cast<RobotId>(robot)));
        }
    }
}

std::optional<std::size_t> GoalQueues::nextEntry(std::size_t robot) const
{
    const std::size_t entry =
        dealing_ == Dealing::Greedy ? dealt_ : queues_[robot].dealt * queues_.size() + robot;
    if (dealing_ != Dealing::RoundRobin && entry >= goals_.size())
        return std::nullopt;
    return entry % goals_.size();
}

void GoalQueues::taskFinished(const Task& task, Time /*now*/)
{
    if (!isFromAnOrder(task))
        ++queues_.at(indexOf(task.robot)).finished;
}

bool GoalQueues::isExhausted() const
{
    return dealing_ != Dealing::RoundRobin && dealt_ == goals_.size();
}

} // namespace simwright::warehouse
