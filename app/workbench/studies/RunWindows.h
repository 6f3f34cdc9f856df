#pragma once

#include "core/study/report/StudyResults.h"

#include <QPointer>

class QWidget;

namespace simwright {

class MainWindow;

/// Repeats runs of a study in windows of their own, which leaves the user's scenario alone.
class RunWindows {
public:
    explicit RunWindows(const Registry& registry) : registry_(registry) {}
    ~RunWindows();
    RunWindows(const RunWindows&) = delete;
    RunWindows& operator=(const RunWindows&) = delete;

    /// It takes the window of the last run, unless that has been edited. Throws InputError.
    void open(const study::StudyResults& results, std::size_t run, const study::Scenarios& scenarios);
    /// False if the user keeps one.
    bool closeAll();
    /// Null if it has been closed.
    MainWindow* last() const;

private:
    void openInOwnProcess(const Scenario& scenario, const QString& file) const;

    const Registry& registry_;
    QList<QPointer<MainWindow>> windows_;
    QMetaObject::Connection awaitingEnd_;
};

} // namespace simwright
