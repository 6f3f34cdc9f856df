#pragma once

#include "core/run/Simulation.h"

#include <condition_variable>
#include <thread>

namespace simwright {

/// A simulation on a thread of its own, which advances as far as it is allowed to.
class RunThread {
public:
    struct Status {
        /// Null until the world is built.
        std::shared_ptr<const RunRecord> record;
        bool ended = false;
        /// Set if it ended well.
        std::optional<RunSummary> summary;
        std::vector<Problem> problems;
    };

    RunThread(Scenario scenario, Resources& resources);
    /// Waits for the present tick.
    ~RunThread();

    /// Lets it tick until it has reached `time`.
    void allow(Time time);
    void command(QJsonObject command);
    void stop();
    Status status() const;

private:
    void run(const Scenario& scenario, Resources& resources);
    /// False once it is told to stop.
    bool awaitTick(Simulation& simulation);

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    Time allowed_{};
    bool stopping_ = false;
    std::vector<QJsonObject> commands_;
    Status status_;
    std::thread thread_;
};

} // namespace simwright
