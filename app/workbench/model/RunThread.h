#pragma once

#include "core/run/Links.h"

#include <condition_variable>
#include <future>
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
        /// How many commands it has dealt with, and why it refused the last, if it did.
        std::size_t answers = 0;
        QString refusal;
        /// How outside programs reach the run.
        QStringList announcements;
        /// One of them sets the pace.
        bool isInLockStep = false;
    };

    struct Outside {
        bool isLetIn = true;
        /// The ends of earlier runs, which may still hold an address that this one needs.
        std::vector<std::shared_future<void>> after;
    };

    RunThread(Scenario scenario, Resources& resources, Outside outside);
    /// Waits for the present tick.
    ~RunThread();

    /// Lets it tick until it has reached `time`. Zero pauses it.
    void allow(Time time);
    /// It is carried out before the next tick, or at once while the run waits.
    void command(QJsonObject command);
    void stop();
    Status status() const;
    std::shared_future<void> end() const { return end_; }

private:
    void run(const Scenario& scenario, Resources& resources, const Outside& outside);
    void wake();
    void carryOutCommands(Simulation& simulation);
    /// Serves commands and `links`, which may be null, until a tick is due. False if none will be.
    bool awaitTick(Simulation& simulation, Links* links);

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    Time allowed_{};
    bool stopping_ = false;
    bool isWoken_ = false;
    std::vector<QJsonObject> commands_;
    Status status_;
    std::promise<void> ended_;
    std::shared_future<void> end_ = ended_.get_future().share();
    std::thread thread_;
};

} // namespace simwright
