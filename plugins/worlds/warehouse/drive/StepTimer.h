#pragma once

#include <simwright/RunContext.h>

namespace simwright::warehouse {

/// The thread's CPU time for something that happens once a step.
class StepTimer {
public:
    void start();
    /// Does nothing unless it was started.
    void stop();
    /// Sets the timings NAME_mean_ms and NAME_worst_ms, if there was a step.
    void report(RunContext& context, const QString& name) const;

private:
    std::optional<Time> startedAt_;
    Time total_{};
    Time worst_{};
    int count_ = 0;
};

} // namespace simwright::warehouse
