#include "core/study/layout/TradeOff.h"

#include <cmath>

namespace simwright::study::layout {
namespace {

QJsonValue numberOrNull(double value)
{
    return std::isfinite(value) ? QJsonValue(value) : QJsonValue();
}

class TradeOff : Findings {
public:
    explicit TradeOff(const Findings& findings) : Findings(findings), full_(all.bySize().rbegin()->second) {}

    Conclusion conclusion() const
    {
        Conclusion conclusion{.notes = notes(), .details = details()};
        for (const Trial* trial : front()) {
            if (trial->choice == chosen().choice)
                conclusion.best = conclusion.front.size();
            const FreshChecks::Check* check = checks.of(trial->choice);
            conclusion.front.push_back(
                {trial->result, check ? std::optional(check->fresh) : std::nullopt, meetsGoal(*trial)});
        }
        return conclusion;
    }

private:
    /// With no winner, nothing is dropped.
    const Trial& chosen() const { return checks.winner() ? *checks.winner() : full_; }

    bool meetsGoal(const Trial& trial) const
    {
        const FreshChecks::Check* check = checks.of(trial.choice);
        return check ? check->isPassed : trial.verdict.meetsGoal();
    }

    std::vector<const Trial*> front() const
    {
        std::vector<const Trial*> trials;
        const auto add = [&](const Trial* trial) {
            if (trial && std::ranges::find(trials, trial->choice, &Trial::choice) == trials.end())
                trials.push_back(trial);
        };
        for (const auto& [size, trial] : all.bySize()) {
            if (trial.verdict.beats(trials.empty() ? Verdict() : trials.back()->verdict))
                add(&trial);
        }
        for (const FreshChecks::Check& check : checks.made())
            add(&check.trial);
        for (const Trial* trial : {&full_, checks.baseline(), checks.winner()})
            add(trial);
        std::ranges::stable_sort(trials, {}, [](const Trial* trial) { return countOf(trial->choice); });
        return trials;
    }

    QJsonObject pointOf(const Trial& trial) const
    {
        QJsonObject point = trial.result.variant.parameters;
        point["variant"] = trial.result.number;
        point["quality"] = numberOrNull(trial.result.mean(goal.qualityMetric()));
        point["meets_goal"] = meetsGoal(trial);
        if (const FreshChecks::Check* check = checks.of(trial.choice))
            point["fresh_quality"] = numberOrNull(check->fresh.mean(goal.qualityMetric()));
        return point;
    }

    QJsonObject details() const
    {
        QJsonObject layout = pointOf(chosen());
        layout["kept"] = QJsonArray::fromStringList(candidates.idsOf(chosen().choice));
        QJsonArray thinnings;
        for (const auto& [size, trial] : uniform.bySize())
            thinnings.append(pointOf(trial));
        return {{"metric", goal.qualityMetric()},
                {"goal", goal.toJson()},
                {"candidates", static_cast<qint64>(candidates.field().size)},
                {"full", pointOf(full_)},
                {"baseline", checks.baseline() ? QJsonValue(pointOf(*checks.baseline())) : QJsonValue()},
                {"chosen", layout},
                {"uniform", thinnings}};
    }

    /// Such as "32 sensors, share 0.991 ± 0.004 on 40 fresh seeds".
    QString summaryOf(const Trial& trial) const
    {
        const FreshChecks::Check* check = checks.of(trial.choice);
        const VariantResult& result = check ? check->fresh : trial.result;
        const qint64 sensors = candidates.sensorsOf(trial.choice);
        QString text = QString::number(sensors) + (sensors == 1 ? " sensor" : " sensors");
        if (const auto found = result.metrics.find(goal.qualityMetric()); found != result.metrics.end()) {
            const auto& [metric, spread] = *found;
            text += ", " + metric + ' ' + QString::number(spread.mean(), 'g', 4);
            if (spread.margin() > 0)
                text += QStringLiteral(" ± ") + QString::number(spread.margin(), 'g', 2);
        }
        if (check)
            text +=
                QStringLiteral(" on %1 fresh %2").arg(result.runs).arg(result.runs == 1 ? "seed" : "seeds");
        return text;
    }

    QStringList notes() const
    {
        QStringList lines;
        if (const Trial* winner = checks.winner()) {
            const auto share = static_cast<double>(candidates.sensorsOf(winner->choice)) /
                               static_cast<double>(candidates.sensorsOf(full_.choice));
            lines.append("Chosen: " + summaryOf(*winner) +
                         QStringLiteral(". That is %1% fewer than with all candidates.")
                             .arg(std::floor(100 - 100 * share + 1e-9)));
        } else {
            lines.append(QStringLiteral("No layout that was tried meets the goal."));
        }
        if (const Trial* baseline = checks.baseline())
            lines.append("Best uniform thinning (" +
                         baseline->result.variant.parameters["origin"].toString() +
                         "): " + summaryOf(*baseline) + '.');
        else if (checks.winner())
            lines.append(QStringLiteral("No uniform thinning meets the goal."));
        lines.append("All candidates: " + summaryOf(full_) + '.');
        for (const FreshChecks::Check& check : checks.made()) {
            if (!check.isPassed)
                lines.append("Failed its check (" +
                             check.trial.result.variant.parameters["origin"].toString() +
                             "): " + summaryOf(check.trial) + '.');
        }
        return lines;
    }

    const Trial& full_;
};

} // namespace

Conclusion tradeOffOf(const Findings& findings)
{
    return TradeOff(findings).conclusion();
}

} // namespace simwright::study::layout
