#include "core/study/exec/Outcome.h"

namespace simwright::study {
namespace {

constexpr qsizetype mostWarnings = 20;

QJsonObject finalistJson(const Finalist& finalist)
{
    QJsonObject json = finalist.found.toJson();
    json["feasible"] = finalist.isFeasible;
    json["fresh"] = finalist.fresh ? QJsonValue(finalist.fresh->toJson()) : QJsonValue();
    return json;
}

} // namespace

void Outcome::add(const RunResult& result)
{
    ++runs;
    if (std::cmp_less_equal(++statuses[result.status], mostFailures) && result.status != Status::Ok)
        failures.push_back(result);
    for (const QString& warning : result.warnings) {
        if (warnings.size() < mostWarnings && !warnings.contains(warning))
            warnings.append(warning);
    }
}

void Outcome::add(const VariantResult& result)
{
    if (result.stage == Stage::Search && std::cmp_less_equal(++variantCount, mostVariants))
        variants.push_back(result);
}

qint64 Outcome::count(Status status) const
{
    return statuses.contains(status) ? statuses.at(status) : 0;
}

const Finalist* Outcome::best() const
{
    return conclusion.best ? &conclusion.front.at(*conclusion.best) : nullptr;
}

QJsonObject Outcome::toJson() const
{
    QJsonObject counts;
    for (const auto& [status, count] : statuses)
        counts.insert(nameOf(status), count);
    QJsonArray failureList;
    for (const RunResult& failure : failures)
        failureList.append(QJsonObject{{"run", failure.request.run},
                                       {"parameters", failure.request.variant.parameters},
                                       {"seed", failure.request.seed},
                                       {"status", nameOf(failure.status)},
                                       {"cause", failure.cause},
                                       {"output", failure.output}});
    QJsonArray front;
    for (const Finalist& finalist : conclusion.front)
        front.append(finalistJson(finalist));
    QJsonObject json{{"complete", isComplete},
                     {"runs", runs},
                     {"resumed", resumed},
                     {"failed", failed()},
                     {"statuses", counts},
                     {"failures", failureList},
                     {"variant_count", variantCount},
                     {"best", best() ? QJsonValue(finalistJson(*best())) : QJsonValue()},
                     {"front", front},
                     {"notes", QJsonArray::fromStringList(conclusion.notes)},
                     {"warnings", QJsonArray::fromStringList(warnings)}};
    if (!conclusion.details.isEmpty())
        json["details"] = conclusion.details;
    if (!isAdaptive && std::cmp_equal(variants.size(), variantCount)) {
        QJsonArray list;
        for (const VariantResult& variant : variants)
            list.append(variant.toJson());
        json["variants"] = list;
    }
    return json;
}

} // namespace simwright::study
