#include "core/study/layout/LayoutGoal.h"

#include "core/registry/Suggestion.h"
#include "core/study/layout/Candidates.h"

#include <cmath>

namespace simwright::study::layout {

Schema LayoutGoal::properties()
{
    return {prop::text("like_full", "",
                       "Metrics that must stay near those of the layout with all candidates. With none, and "
                       "no constraints, it is coverage.seen_share."),
            prop::number("within_percent", 2, "%", "How near that is.").within(0, 100),
            prop::flag("confident", false,
                       "On fresh seeds, the whole 95% confidence interval of a mean must keep the goal.")};
}

LayoutGoal::LayoutGoal(const Study& study, const Settings& method)
    : goals_{{}, study.goals.constraints},
      firstRelative_(goals_.constraints.size()),
      tolerance_(method.number("within_percent") / 100),
      needsConfidence_(method.flag("confident"))
{
    for (const QString& metric : namesIn(method.text("like_full")))
        goals_.constraints.push_back({MetricBound{metric}});
    if (goals_.constraints.empty())
        goals_.constraints.push_back({MetricBound{"coverage.seen_share"}});
}

QString LayoutGoal::takeFullLayout(const VariantResult& full)
{
    QStringList known;
    for (const auto& [name, spread] : full.metrics)
        known.append(name);
    if (known.isEmpty())
        return QStringLiteral("The layout with all candidates gave no results.");
    for (const QString& metric : goals_.metrics()) {
        if (!known.contains(metric))
            return "The layout with all candidates has no metric '" + metric + '\'' +
                   suggestion(metric, known);
    }
    for (std::size_t i = firstRelative_; i < goals_.constraints.size(); ++i) {
        MetricBound& bound = goals_.constraints[i].bound;
        const double value = full.mean(bound.metric);
        bound.minimum = value - std::abs(value) * tolerance_;
        bound.maximum = value + std::abs(value) * tolerance_;
    }
    return {};
}

Verdict LayoutGoal::verdictOf(const VariantResult& result) const
{
    const double violation = goals_.scoreOf(result).violation;
    if (std::isinf(violation) || std::isnan(result.mean(qualityMetric())))
        return {};
    const auto& [metric, minimum, maximum] = goals_.constraints.front().bound;
    const double value = result.mean(metric);
    return {violation, std::min(value - minimum, maximum - value)};
}

bool LayoutGoal::isConfirmedBy(const VariantResult& fresh) const
{
    const auto isSure = [&](const Constraint& constraint) {
        const Spread& spread = fresh.metrics.at(constraint.bound.metric);
        return constraint.overSeeds == OverSeeds::Worst || spread.count() < 2 ||
               (constraint.bound.excess(spread.mean() - spread.margin()) == 0 &&
                constraint.bound.excess(spread.mean() + spread.margin()) == 0);
    };
    return verdictOf(fresh).meetsGoal() &&
           (!needsConfidence_ || std::ranges::all_of(goals_.constraints, isSure));
}

bool LayoutGoal::needsCoverage() const
{
    return std::ranges::any_of(goals_.constraints, [](const Constraint& constraint) {
        return constraint.bound.metric.startsWith("coverage.");
    });
}

QJsonArray LayoutGoal::toJson() const
{
    const auto limit = [](double value) { return std::isinf(value) ? QJsonValue() : QJsonValue(value); };
    QJsonArray list;
    for (const auto& [bound, overSeeds] : goals_.constraints)
        list.append(QJsonObject{
            {"metric", bound.metric}, {"min", limit(bound.minimum)}, {"max", limit(bound.maximum)}});
    return list;
}

} // namespace simwright::study::layout
