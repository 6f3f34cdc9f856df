#include "core/study/report/StudyResults.h"

#include "core/analysis/SvgChart.h"

#include <QFileInfo>

namespace simwright::study {
namespace {

using analysis::readable;

QString figuresOf(const StudyResults& results, std::size_t variant)
{
    const QStringList goals = results.goals.metrics();
    QStringList parts;
    for (const QString& metric : goals.isEmpty() ? results.metrics.mid(0, 1) : goals) {
        const Spread spread = results.spread(variant, metric);
        if (spread.count() > 0)
            parts.append(metric + ' ' + readable(spread.mean()) +
                         (spread.count() > 1 ? QString(" ± " + readable(spread.margin())) : QString()));
    }
    return parts.join(", ");
}

} // namespace

QString shortText(const QJsonValue& parameter)
{
    constexpr qsizetype longest = 200;
    if (!parameter.isDouble())
        return parameterText(parameter).left(longest).simplified();
    const double number = parameter.toDouble();
    return QString::number(number, 'g', number == std::round(number) ? 15 : 5);
}

QString StudyResults::title() const
{
    const QString name = study->settings.text("name");
    return name.isEmpty() ? QFileInfo(study->file.source).fileName() : name;
}

double StudyResults::value(std::size_t run, const QString& metric) const
{
    const auto found = values.find(metric);
    return found == values.end() ? std::numeric_limits<double>::quiet_NaN() : found->second[run];
}

Spread StudyResults::spread(std::size_t variant, const QString& metric) const
{
    Spread spread;
    if (const auto found = values.find(metric); found != values.end()) {
        for (const double value :
             std::span(found->second).subspan(variants[variant].firstRun, variants[variant].runs)) {
            if (std::isfinite(value))
                spread.add(value);
        }
    }
    return spread;
}

QJsonValue StudyResults::parameter(std::size_t variant, const QString& name) const
{
    return variants[variant].variant->parameters.value(name);
}

QString StudyResults::label(std::size_t variant) const
{
    QStringList parts;
    for (const QString& name : parameters) {
        if (const QString text = shortText(parameter(variant, name)); !text.isEmpty())
            parts.append(name + " = " + text);
    }
    return parts.isEmpty() ? QStringLiteral("variant %1").arg(variants[variant].number) : parts.join(", ");
}

RunRequest StudyResults::requestOf(std::size_t run) const
{
    const VariantRuns& owner = variants[runs[run].variant];
    return {runs[run].number, owner.number, owner.stage, runs[run].seed, *owner.variant};
}

QStringList StudyResults::findings() const
{
    if (!best || isOfLayouts)
        return notes;
    const QString start = !best->isFeasible  ? QStringLiteral("No variant meets the goal. Nearest: ")
                          : front.size() > 1 ? QStringLiteral("Best in the first objective: ")
                          : isComplete       ? QStringLiteral("Best: ")
                                             : QStringLiteral("Best so far: ");
    QStringList sentences{start + label(best->found) + ". It gives " + figuresOf(*this, best->found) + '.'};
    if (best->fresh)
        sentences.append(QStringLiteral("On %1 fresh seeds: ").arg(variants[*best->fresh].runs) +
                         figuresOf(*this, *best->fresh) + '.');
    return sentences + notes;
}

} // namespace simwright::study
