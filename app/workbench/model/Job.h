#pragma once

#include "core/logs/LogLoader.h"

#include <QObject>

#include <atomic>
#include <list>
#include <thread>

namespace simwright {

/// Runs work off the window's thread. Starting again cancels the earlier work, whose result is dropped.
class Job : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    /// Waits for the work to stop.
    ~Job() override;

    /// `work(progress)` runs on another thread, so it must own what it uses. `done` gets its result on this
    /// one.
    template <class Work, class Done>
    void start(Work work, Done done)
    {
        launch([work, done](const Progress& progress) -> std::function<void()> {
            return [done, result = work(progress)] { done(result); };
        });
    }

    void cancel();
    bool isRunning() const { return current_ != nullptr; }

signals:
    void progressed(double share);
    /// The work threw.
    void failed(const simwright::Problem& problem);

private:
    struct Task {
        std::atomic<bool> cancelled = false;
        std::thread thread;
    };

    void launch(std::function<std::function<void()>(const Progress&)> work);

    std::list<Task> tasks_;
    Task* current_ = nullptr;
};

/// What is being handled in a `catch` block, as a problem.
Problem currentProblem();

} // namespace simwright
