#pragma once

#include "tests/support/paths/PathProblem.h"

#include <QStringList>

namespace simwright::testing {

struct PathVerdict {
    /// The first few, such as "step 3: robots 0 and 1 swap cells". Empty if the run is sound.
    QStringList faults;
    int steps = 0;
    /// Lifelong: when each task that the paths bear out was finished, in order.
    std::vector<int> finishedSteps;
    /// One-shot: the sum and the latest of the last arrivals.
    qint64 sumOfCosts = 0;
    int makespan = 0;

    void addFault(int step, const QString& fault);
};

/// Judges paths.csv and tasks.csv in a folder by the benchmark's rules. Memory does not grow with the steps.
PathVerdict checkPaths(const PathProblem& problem, const QString& tablesFolder);

} // namespace simwright::testing
