#pragma once

#include "app/workbench/model/Job.h"
#include "app/workbench/studies/StudyDraft.h"

#include <QTimer>

namespace simwright {

/// Looks the draft over after each change, off the window's thread.
class StudyCheck : public QObject {
    Q_OBJECT

public:
    struct Findings {
        /// Why it cannot run.
        std::optional<Problem> problem;
        qint64 runs = 0;
        /// The method decides as it goes, so `runs` is a guess.
        bool isAdaptive = false;
        /// Its scenario, with the study's settings. Empty if that cannot be read.
        Scenario scenario;
        /// Those that a run of no length gives.
        QStringList metrics;
    };

    StudyCheck(const StudyDraft& draft, Resources& resources);

    const Findings& findings() const { return findings_; }
    bool isBehind() const { return timer_.isActive() || job_.isRunning(); }

signals:
    void changed();

private:
    void start();

    const StudyDraft& draft_;
    Resources& resources_;
    Findings findings_;
    QTimer timer_;
    Job job_;
};

} // namespace simwright
