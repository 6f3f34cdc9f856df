#pragma once

#include "warehouse/drive/Drive.h"
#include "warehouse/layout/Layout.h"
#include "warehouse/work/TaskSource.h"

namespace simwright::warehouse {

/// A public benchmark problem: its tasks, and its own rules for the end and the score.
class Benchmark : public TaskSource {
public:
    /// For MoveRules. Such a problem has no tasks: each robot's home is its goal.
    virtual bool isOneShot() const { return false; }
    /// Called after each step of the drive, with the time at its end. It may end the run.
    virtual void afterStep(Time /*now*/, const Drive& /*drive*/) {}
    /// Sets its metrics, and may fail the run. Call it last: its makespan_s replaces that of the orders.
    virtual void finish() {}
};

/// The world's "benchmark" group.
Schema benchmarkProperties();

/// From the world's settings; null if they name no benchmark. It adds its robots to the layout, which must
/// outlive it. Throws InputError.
std::unique_ptr<Benchmark> openBenchmark(const Settings& world, Layout& layout, WorldContext& context);

} // namespace simwright::warehouse
