#pragma once

#include "tests/support/Files.h"
#include "tests/support/paths/PathChecker.h"

#include <QJsonObject>

namespace simwright::testing {

/// A folder of small benchmark files, and simwright-cli to run them. The map is 6 wide and 4 high, with walls
/// in cells 7, 8 and 22, and cell 23 walled in by 17.
class Instances : public Scratch {
public:
    Instances();

    /// Three robots. `changes` replace keys of the 2024 form; null removes one.
    QString lifelong(const QJsonObject& changes = {}) const;
    /// Each of `rows` is "startX startY goalX goalY".
    QString scen(const QStringList& rows) const;

    /// With --json and --out.
    ProgramResult run(const QString& file, const QStringList& arguments = {}) const;
    /// Arguments that swap the strategy `id` for one that repeats a result file.
    static QStringList replaying(const QString& id, const QString& resultFile);
    /// The same for a planner with these actions, a comma list for each robot.
    QStringList scripted(const QStringList& paths) const;
    /// Of the last run.
    PathVerdict verdict(const PathProblem& problem) const { return checkPaths(problem, path("out/tables")); }
};

/// NaN if the run has none of that name.
double metricOf(const ProgramResult& result, const QString& name);

} // namespace simwright::testing
