#pragma once

#include "core/study/exec/Executor.h"
#include "core/study/exec/WorkerProcess.h"

#include <QDeadlineTimer>

#include <memory>

namespace simwright::study {

/// Runs on this machine, in worker processes that last from batch to batch. One that crashes or overruns is
/// replaced.
class WorkerPool final : public Executor {
public:
    /// `program` is simwright-cli, and `folder` holds the study's manifest.
    WorkerPool(QString program, QString folder, int workers, double timeLimitSeconds);

    void execute(Work& work) override;

private:
    struct Seat {
        std::unique_ptr<WorkerProcess> process;
        bool isReady = false;
        std::optional<RunRequest> request;
        QDeadlineTimer deadline;
        bool wasKilled = false;
    };

    void fill(Seat& seat, Work& work);
    void start(Seat& seat);
    void attend(Seat& seat, Work& work);
    void bury(Seat& seat, Work& work);
    void wait() const;

    QString program_;
    QString folder_;
    double timeLimitSeconds_;
    std::vector<Seat> seats_;
};

} // namespace simwright::study
