#include "app/cli/StudySummary.h"

#include "app/cli/Console.h"
#include "core/study/store/Manifest.h"

#include <QDir>

#include <cmath>

namespace simwright::cli {
namespace {

using study::Finalist;
using study::VariantResult;
using Rows = std::vector<QStringList>;

/// "21.27 ± 0.35": the interval decides how many digits of the mean are worth reading.
QString figureText(const VariantResult& result, const QString& metric)
{
    const auto found = result.metrics.find(metric);
    if (found == result.metrics.end())
        return "-";
    const double mean = found->second.mean();
    const double margin = found->second.margin();
    if (!(margin > std::abs(mean) * 1e-9))
        return QString::number(mean, 'g', std::abs(mean) < 1e4 ? 4 : 12);
    const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(margin))));
    return decimals > 8
               ? QString::asprintf("%.4g ± %.2g", mean, margin)
               : QString::number(mean, 'f', decimals) + " ± " + QString::number(margin, 'f', decimals);
}

QString parameterCell(const VariantResult& result, const QString& column)
{
    constexpr qsizetype longest = 40;
    const QJsonValue value = result.variant.parameters[column];
    const QString text = value.isDouble() ? shortNumber(value.toDouble()) : study::parameterText(value);
    return text.size() > longest ? text.left(longest / 3) + "…" + text.right(longest * 2 / 3) : text;
}

/// Columns that would overflow a terminal go on in a further table, which repeats the first `keys`.
void printWrapped(const Rows& rows, qsizetype keys)
{
    constexpr qsizetype lineLength = 160;
    const auto widthOf = [&](qsizetype column) {
        qsizetype width = 0;
        for (const QStringList& row : rows)
            width = std::max(width, row[column].size() + 2);
        return width;
    };
    const qsizetype columns = rows.front().size();
    qsizetype end = keys;
    do {
        qsizetype width = 0;
        for (qsizetype column = 0; column < keys; ++column)
            width += widthOf(column);
        const qsizetype start = end;
        for (; end < columns && (end == start || width + widthOf(end) <= lineLength); ++end)
            width += widthOf(end);
        Rows part;
        for (const QStringList& row : rows)
            part.push_back(row.first(keys) + row.mid(start, end - start));
        printLine({});
        printTable(part);
    } while (end < columns);
}

class Summary {
public:
    Summary(const study::Study& study, const study::Outcome& outcome)
        : study_(study), outcome_(outcome), metrics_(study.shownMetrics(outcome.metrics))
    {
    }

    void printCounts() const
    {
        QString line = counted(outcome_.runs, "run") + " of " + counted(outcome_.variantCount, "variant");
        if (outcome_.resumed > 0)
            line += QStringLiteral(", %1 from an earlier start").arg(outcome_.resumed);
        for (const auto& [status, count] : outcome_.statuses) {
            if (status != study::Status::Ok)
                line += QStringLiteral(", %1 %2").arg(count).arg(study::nameOf(status).replace('_', ' '));
        }
        const QString name = study_.settings.text("name");
        printLine((name.isEmpty() ? QString() : name + ": ") + line + '.');
        if (study_.seeds.size() > 1)
            printLine("Figures are means over " + counted(std::ssize(study_.seeds), "seed") +
                      ", ± the 95% confidence interval where they differ.");
    }

    void printVariants() const
    {
        const bool showsFailures = outcome_.failed() > 0;
        const bool showsConstraints = !study_.goals.constraints.empty();
        Rows rows{titles()};
        if (showsFailures)
            rows.back().append("failed runs");
        if (showsConstraints)
            rows.back().append("constraints");
        for (const VariantResult& result : outcome_.variants) {
            if (rows.size() > mostRows)
                break;
            rows.push_back(cells(result, result));
            if (showsFailures)
                rows.back().append(QString::number(result.failed));
            if (showsConstraints)
                rows.back().append(study_.goals.scoreOf(result).isFeasible() ? "kept" : "broken");
        }
        printWrapped(rows, keyCount());
        if (const qint64 more = outcome_.variantCount - (std::ssize(rows) - 1); more > 0)
            printLine(QStringLiteral("… and %1 more in %2").arg(more).arg(study::files::variants));
    }

    void printFront() const
    {
        printLine({});
        const std::vector<Finalist>& front = outcome_.conclusion.front;
        const auto checked =
            std::ranges::count_if(front, [](const Finalist& each) { return each.fresh.has_value(); });
        const bool showsSeeds = checked > 0 && checked < std::ssize(front);
        const bool showsVerdict = !std::ranges::all_of(front, &Finalist::isFeasible);
        printLine(checked == std::ssize(front) ? "The trade-off, on fresh seeds:" : "The trade-off:");
        Rows rows{titles()};
        if (showsSeeds)
            rows.back().append("seeds");
        if (showsVerdict)
            rows.back().append("passes");
        for (const Finalist& finalist : front) {
            rows.push_back(cells(finalist.found, finalist.fresh.value_or(finalist.found)));
            if (showsSeeds)
                rows.back().append(finalist.fresh ? "fresh" : "search");
            if (showsVerdict)
                rows.back().append(finalist.isFeasible ? "yes" : "no");
        }
        printWrapped(rows, keyCount());
    }

    void printBest(const Finalist& best) const
    {
        printLine({});
        const QString variant = "variant " + QString::number(best.found.number) + ':';
        if (best.isFeasible && study_.goals.objectives.size() > 1)
            printLine("The best in " + study_.goals.objectives.front().metric + " is " + variant);
        else if (best.isFeasible)
            printLine("The best is " + variant);
        else if (study_.goals.scoreOf(best.found).isFeasible())
            printLine("The search's best did not pass on fresh seeds. It is " + variant);
        else
            printLine("No variant passes every run and constraint. The nearest is " + variant);
        Rows rows;
        for (const QString& column : outcome_.columns)
            rows.push_back({"  " + column, parameterCell(best.found, column)});
        printTable(rows);
        if (!best.fresh && isListed(best))
            return;
        rows = {QStringList{QString(), "on " + counted(best.found.runs, "seed")}};
        if (best.fresh)
            rows.back().append("on " + counted(best.fresh->runs, "fresh seed"));
        for (const QString& metric : metrics_) {
            rows.push_back({"  " + metric, figureText(best.found, metric)});
            if (best.fresh)
                rows.back().append(figureText(*best.fresh, metric));
        }
        printLine({});
        printTable(rows);
    }

private:
    bool isListed(const Finalist& finalist) const
    {
        return !outcome_.isAdaptive && std::cmp_less_equal(finalist.found.number, mostRows);
    }

    /// Many parameters leave no room to repeat them.
    qsizetype keyCount() const { return outcome_.columns.size() <= 2 ? outcome_.columns.size() + 1 : 1; }
    QStringList titles() const { return QStringList{"#"} + outcome_.columns + metrics_; }

    QStringList cells(const VariantResult& variant, const VariantResult& figures) const
    {
        QStringList row{QString::number(variant.number)};
        for (const QString& column : outcome_.columns)
            row.append(parameterCell(variant, column));
        for (const QString& metric : metrics_)
            row.append(figureText(figures, metric));
        return row;
    }

    static constexpr std::size_t mostRows = 50;

    const study::Study& study_;
    const study::Outcome& outcome_;
    QStringList metrics_;
};

} // namespace

void printSummary(const study::Study& study, const study::Outcome& outcome, const QString& folder)
{
    const Summary summary(study, outcome);
    summary.printCounts();
    if (!outcome.isAdaptive && !outcome.variants.empty())
        summary.printVariants();
    if (outcome.conclusion.front.size() > 1)
        summary.printFront();
    if (outcome.best())
        summary.printBest(*outcome.best());
    printLine({});
    for (const QString& note : outcome.conclusion.notes)
        printLine(note);
    printLine("Every run is in " + QDir(folder).filePath(study::files::runs));
}

} // namespace simwright::cli
