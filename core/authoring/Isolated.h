#pragma once

#include <QString>

#include <functional>

namespace simwright {

struct IsolatedResult {
    enum class End { Returned, RefusedInput, Failed };

    End end = End::Failed;
    /// What the job returned, or else what went wrong.
    QString text;
};

/// Runs a job in a forked process, so that a crash, a hang or a hunger for memory is only a result.
/// The caller must have no other threads.
IsolatedResult runIsolated(const std::function<QString()>& job, int cpuSeconds);

} // namespace simwright
