#pragma once

#include "core/record/RecordingWriter.h"
#include "core/run/Links.h"

#include <condition_variable>

namespace simwright::cli {

/// Ticks a run to its end: flat out, by the wall clock, or as an outside program asks.
class RunLoop {
public:
    /// Opens the run's links, and says on standard error how to reach them.
    RunLoop(Simulation& simulation, bool isRealtime);

    /// `recording` may be null.
    void runToEnd(RecordingWriter* recording);

private:
    using Clock = std::chrono::steady_clock;

    void wake();
    /// Returns sooner if a link wakes it.
    void sleepUntil(Clock::time_point deadline);

    Simulation& simulation_;
    bool isRealtime_;
    std::mutex mutex_;
    std::condition_variable woken_;
    bool isWoken_ = false;
    Links links_;
};

} // namespace simwright::cli
