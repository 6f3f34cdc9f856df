#pragma once

#include "warehouse/benchmark/Benchmark.h"
#include "warehouse/benchmark/CellLists.h"

namespace simwright::warehouse {

/// League of Robot Runners 2024: a pool of unfinished tasks for the assigner, refilled in file order, round
/// and round.
class TaskPool final : public Benchmark {
public:
    TaskPool(CellLists tasks, std::size_t size) : tasks_(std::move(tasks)), missing_(size) {}

    void update(Time now, TaskSink& sink) override;
    void taskFinished(const Task& task, Time now) override;
    bool isExhausted() const override { return false; }

private:
    CellLists tasks_;
    std::size_t missing_;
    std::size_t released_ = 0;
};

/// League of Robot Runners 2023: each robot has a queue of goals, and there is nothing to assign.
class GoalQueues final : public Benchmark {
public:
    enum class Dealing {
        /// Goal k of robot i is entry (k * robots + i) mod entries.
        RoundRobin,
        /// The same, once through the file.
        RoundRobinOnce,
        /// The next entry goes to whichever robot needs one, the lowest number first. Once through the file.
        Greedy,
    };

    /// `depth` is the number of goals that each robot knows.
    GoalQueues(CellLists goals, Dealing dealing, std::size_t robots, std::size_t depth);

    void update(Time now, TaskSink& sink) override;
    void taskFinished(const Task& task, Time now) override;
    bool isExhausted() const override;

private:
    struct Queue {
        std::size_t dealt = 0;
        std::size_t finished = 0;
    };

    std::optional<std::size_t> nextEntry(std::size_t robot) const;

    CellLists goals_;
    Dealing dealing_;
    std::size_t depth_;
    std::vector<Queue> queues_;
    std::size_t dealt_ = 0;
};

} // namespace simwright::warehouse
