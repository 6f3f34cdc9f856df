#include "core/study/Goals.h"

#include <algorithm>

namespace simwright::study {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Property overSeedsProperty()
{
    return prop::choice("over_seeds", {"mean", "worst"}, "Whether the mean counts, or the worst seed.");
}

OverSeeds overSeedsOf(const Settings& entry)
{
    return entry.text("over_seeds") == "worst" ? OverSeeds::Worst : OverSeeds::Mean;
}

} // namespace

bool Score::beats(const Score& other) const
{
    if (violation != other.violation)
        return violation < other.violation;
    return costs != other.costs && std::ranges::equal(costs, other.costs, std::less_equal());
}

Schema Goals::objectiveProperties()
{
    return {prop::text("metric", "", "The name of one of the runs' metrics."),
            prop::choice("goal", {"min", "max"}, "Whether less is better, or more."), overSeedsProperty()};
}

Schema Goals::constraintProperties()
{
    Schema schema = MetricBound::properties();
    schema.push_back(overSeedsProperty());
    return schema;
}

Goals Goals::from(const Settings& study)
{
    Goals goals;
    for (const Settings& entry : study.list("objectives")) {
        if (entry.text("metric").isEmpty())
            throw InputError(entry.problem("metric", "name the metric to optimise"));
        goals.objectives.push_back({entry.text("metric"), entry.text("goal") == "max", overSeedsOf(entry)});
    }
    for (const Settings& entry : study.list("constraints"))
        goals.constraints.push_back({MetricBound::from(entry), overSeedsOf(entry)});
    return goals;
}

Score Goals::scoreOf(const VariantResult& result) const
{
    // A mean over only the seeds that gave the metric would flatter a variant that often gives none.
    const auto isMissing = [&](const QString& metric) {
        const auto found = result.metrics.find(metric);
        return found == result.metrics.end() || found->second.count() < result.runs - result.failed;
    };
    if (result.metrics.empty() || std::ranges::any_of(metrics(), isMissing))
        return {std::vector(objectives.size(), infinity), infinity};

    Score score{{}, static_cast<double>(result.failed) / static_cast<double>(result.runs)};
    for (const auto& [metric, isMaximised, overSeeds] : objectives) {
        const Spread& spread = result.metrics.at(metric);
        const double worst = isMaximised ? spread.minimum() : spread.maximum();
        score.costs.push_back((isMaximised ? -1 : 1) *
                              (overSeeds == OverSeeds::Mean ? spread.mean() : worst));
    }
    for (const auto& [bound, overSeeds] : constraints) {
        const Spread& spread = result.metrics.at(bound.metric);
        score.violation += overSeeds == OverSeeds::Mean
                               ? bound.excess(spread.mean())
                               : std::max(bound.excess(spread.minimum()), bound.excess(spread.maximum()));
    }
    return score;
}

QStringList Goals::metrics() const
{
    QStringList names;
    for (const Objective& objective : objectives)
        names.append(objective.metric);
    for (const Constraint& constraint : constraints)
        names.append(constraint.bound.metric);
    names.removeDuplicates();
    return names;
}

} // namespace simwright::study
