#pragma once

#include "core/scenario/Checks.h"
#include "core/study/Results.h"

namespace simwright::study {

/// Which value of a metric stands for all the seeds of a variant.
enum class OverSeeds { Mean, Worst };

struct Objective {
    QString metric;
    bool isMaximised = false;
    OverSeeds overSeeds = OverSeeds::Mean;
};

struct Constraint {
    MetricBound bound;
    OverSeeds overSeeds = OverSeeds::Mean;
};

struct Score {
    /// One for each objective. Lower is better.
    std::vector<double> costs;
    /// The share of failed runs plus each constraint's excess. Infinite if a metric is missing.
    double violation = 0;

    bool isFeasible() const { return violation == 0; }
    /// The lesser violation wins. Among equals: no worse in any objective, and better in one.
    bool beats(const Score& other) const;
};

/// What makes one variant better than another.
struct Goals {
    std::vector<Objective> objectives;
    std::vector<Constraint> constraints;

    static Schema objectiveProperties();
    static Schema constraintProperties();
    /// From a study's "objectives" and "constraints". Throws InputError.
    static Goals from(const Settings& study);

    Score scoreOf(const VariantResult& result) const;
    /// Those that it names, each once.
    QStringList metrics() const;
};

} // namespace simwright::study
