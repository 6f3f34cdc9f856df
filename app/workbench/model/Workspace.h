#pragma once

#include "app/workbench/model/FloorMaps.h"
#include "app/workbench/model/Journeys.h"
#include "app/workbench/model/Selection.h"
#include "app/workbench/model/Stage.h"

namespace simwright {

/// All that the panels share. They know this, and not each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(const Registry& registry);

    Resources resources;
    Document document;
    Selection selection;
    RunController run{document, resources};
    LogSet logs{document, run, resources};
    Stage stage{document, run, logs, resources};
    FloorTint tint;
    FloorMaps floorMaps{stage};
    Journeys journeys{stage, selection};

    /// Of the scenario, its logs and the run, then those reported. Errors come first.
    std::vector<Problem> problems() const;
    /// Replaces the problems that one source, such as the floor plans, has found.
    void setProblemsOf(const QString& source, std::vector<Problem> problems);
    /// Lists a failed action among the problems, until the next edit.
    void report(const Problem& problem);
    /// Runs `action`, and reports what it throws. False if it threw.
    bool attempt(const std::function<void()>& action);
    /// Nothing is loading, playing or waiting to be shown.
    bool isSettled() const;

signals:
    void problemsChanged();
    void reported(const simwright::Problem& problem);
    /// A passing message for the status bar.
    void announced(const QString& text);
    /// The views should show the selection, also if it has not changed.
    void revealRequested();

private:
    std::map<QString, std::vector<Problem>> bySource_;
};

} // namespace simwright
