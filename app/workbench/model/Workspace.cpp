#include "app/workbench/model/Workspace.h"

#include "app/workbench/model/Item.h"

namespace simwright {

Workspace::Workspace(const Registry& registry) : library(registry), document(registry)
{
    connect(&document, &Document::replaced, this, [this] {
        reported_.clear();
        selection.set({});
    });
    connect(&document, &Document::changed, this, [this] {
        QStringList remaining = selection.items();
        remaining.removeIf([this](const QString& path) { return !itemAt(document, path); });
        selection.set(remaining);
    });
    connect(&stage, &Stage::previewChanged, this, &Workspace::problemsChanged);
    connect(&logs, &LogSet::compared, this, &Workspace::problemsChanged);
    connect(&run, &RunController::stateChanged, this, &Workspace::problemsChanged);
}

std::vector<Problem> Workspace::problems() const
{
    std::vector<Problem> all;
    const std::vector<Problem> ofRun = run.isStale() ? std::vector<Problem>() : run.problems();
    for (const std::vector<Problem>& some : {stage.preview().problems, logs.problems(), ofRun, reported_}) {
        for (const Problem& problem : some) {
            const auto same = [&](const Problem& other) {
                return other.place == problem.place && other.cause == problem.cause;
            };
            if (std::ranges::none_of(all, same))
                all.push_back(problem);
        }
    }
    std::ranges::stable_sort(all, std::greater<>(), &Problem::severity);
    return all;
}

void Workspace::report(const Problem& problem)
{
    reported_.push_back(problem);
    emit problemsChanged();
    emit reported(problem);
}

bool Workspace::attempt(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::exception&) {
        report(currentProblem());
        return false;
    }
}

bool Workspace::isSettled() const
{
    return !run.isPlaying() && !logs.isBusy() && !stage.isBehind();
}

} // namespace simwright
