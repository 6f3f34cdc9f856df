#pragma once

#include <simwright/warehouse/Assigner.h>

namespace simwright::warehouse {

/// Where a source puts its tasks.
class TaskSink {
public:
    virtual ~TaskSink() = default;

    /// Gives the task its id and its time of release. One that names a robot joins that robot's queue, and
    /// no assigner sees it.
    virtual TaskId release(Task task) = 0;
};

/// The scenario's orders, or a benchmark's task file.
class TaskSource {
public:
    virtual ~TaskSource() = default;

    /// Called before each step, after the arrivals of the last one.
    virtual void update(Time now, TaskSink& sink) = 0;
    virtual void taskFinished(const Task& task, Time now) = 0;
    /// It will release nothing more.
    virtual bool isExhausted() const = 0;
};

} // namespace simwright::warehouse
