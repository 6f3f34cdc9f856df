#include "app/workbench/model/Workspace.h"

#include "app/workbench/model/Item.h"

#include <QFileInfo>

namespace simwright {

namespace {

const QString failedActions = QStringLiteral("actions");

} // namespace

Workspace::Workspace(const Registry& registry) : resources(registry), document(registry)
{
    connect(&document, &Document::replaced, this, [this] {
        bySource_.clear();
        selection.set({});
    });
    connect(&document, &Document::changed, this, [this] {
        bySource_.erase(failedActions);
        QStringList gone = selection.items();
        gone.removeIf([this](const QString& path) { return itemAt(document, path).has_value(); });
        QStringList remaining = selection.picks();
        remaining.removeIf([&](const QString& pick) { return gone.contains(pathOf(pick)); });
        selection.set(remaining);
    });
    connect(&stage, &Stage::previewChanged, this, &Workspace::problemsChanged);
    connect(&logs, &LogSet::compared, this, &Workspace::problemsChanged);
    connect(&run, &RunController::stateChanged, this, &Workspace::problemsChanged);
}

std::vector<Problem> Workspace::problems() const
{
    std::vector<Problem> all;
    std::vector<std::vector<Problem>> lists{stage.preview().problems, logs.problems()};
    if (!run.isStale())
        lists.push_back(run.problems());
    for (const auto& [source, found] : bySource_)
        lists.push_back(found);
    for (const std::vector<Problem>& some : lists) {
        for (const Problem& problem : some) {
            const auto same = [&](const Problem& other) {
                return other.place == problem.place && other.cause == problem.cause &&
                       QFileInfo(other.file).fileName() == QFileInfo(problem.file).fileName();
            };
            if (std::ranges::none_of(all, same))
                all.push_back(problem);
        }
    }
    std::ranges::stable_sort(all, std::greater<>(), &Problem::severity);
    return all;
}

void Workspace::setProblemsOf(const QString& source, std::vector<Problem> problems)
{
    bySource_[source] = std::move(problems);
    emit problemsChanged();
}

void Workspace::report(const Problem& problem)
{
    bySource_[failedActions].push_back(problem);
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
