#include "core/study/report/ResultsTable.h"

#include "core/analysis/SvgChart.h"

namespace simwright::study {
namespace {

using Cell = ResultsTable::Cell;

template <class Whole>
Cell whole(Whole number)
{
    return {{}, static_cast<double>(number)};
}

Cell measured(double number)
{
    return {{}, number, true};
}

} // namespace

QString statusText(Status status)
{
    return nameOf(status).replace('_', ' ');
}

QString Cell::shown() const
{
    if (std::isnan(number))
        return text;
    return isRounded ? analysis::readable(number) : shortText(number);
}

ResultsTable::ResultsTable(const StudyResults& results, Rows rows, Metrics metrics)
    : results_(results), rows_(rows)
{
    const QStringList names = results.metrics.mid(0, metrics == Metrics::All ? -1 : results.shownMetrics);
    listsVariants() ? addVariantColumns(names) : addRunColumns(names);
    if (rows == Rows::Finalists) {
        for (const StudyResults::Finalist& finalist : results.front) {
            order_.push_back(finalist.found);
            if (finalist.fresh)
                order_.push_back(*finalist.fresh);
        }
        return;
    }
    const std::size_t count = listsVariants() ? results.variants.size() : results.runs.size();
    for (std::size_t index = 0; index < count; ++index) {
        if (rows != Rows::Failures || results.runs[index].status != Status::Ok)
            order_.push_back(index);
    }
}

void ResultsTable::addParameters(const std::function<std::size_t(std::size_t)>& variantOf)
{
    const StudyResults* all = &results_;
    for (const QString& name : all->parameters) {
        const auto cell = [all, variantOf, name](std::size_t index) {
            const QJsonValue value = all->parameter(variantOf(index), name);
            return value.isDouble() ? Cell{{}, value.toDouble()} : Cell{shortText(value)};
        };
        columns_.push_back({name, {}, cell, !all->variants.empty() && all->parameter(0, name).isDouble()});
    }
    if (std::ranges::count(all->variants, Stage::Fresh, &StudyResults::VariantRuns::stage) > 0) {
        const auto cell = [all, variantOf](std::size_t index) {
            return Cell{nameOf(all->variants[variantOf(index)].stage)};
        };
        columns_.push_back({"Stage", {}, cell, false});
    }
}

void ResultsTable::addVariantColumns(const QStringList& metrics)
{
    const StudyResults* all = &results_;
    columns_.push_back({"Variant", {}, [all](std::size_t i) { return whole(all->variants[i].number); }});
    addParameters(std::identity());
    columns_.push_back({"Runs", {}, [all](std::size_t i) { return whole(all->variants[i].runs); }});
    if (all->failedCount > 0)
        columns_.push_back({"Failed", {}, [all](std::size_t i) { return whole(all->variants[i].failed); }});
    const bool hasSpreads = all->runs.size() > all->variants.size();
    for (const QString& metric : metrics) {
        const auto add = [&](const QString& figure, double (Spread::*get)() const) {
            columns_.push_back({metric, figure,
                                [all, metric, get](std::size_t i) {
                                    const Spread spread = all->spread(i, metric);
                                    return spread.count() > 0 ? measured((spread.*get)()) : Cell();
                                },
                                true, get != &Spread::mean});
        };
        add(hasSpreads ? QStringLiteral("mean") : QString(), &Spread::mean);
        if (hasSpreads) {
            add(QStringLiteral("SD"), &Spread::deviation);
            add(QStringLiteral("± 95% CI"), &Spread::margin);
        }
    }
}

void ResultsTable::addRunColumns(const QStringList& metrics)
{
    const StudyResults* all = &results_;
    columns_.push_back({"Run", {}, [all](std::size_t i) { return whole(all->runs[i].number); }});
    addParameters([all](std::size_t i) { return all->runs[i].variant; });
    columns_.push_back({"Seed", {}, [all](std::size_t i) { return whole(all->runs[i].seed); }});
    columns_.push_back(
        {"Status", {}, [all](std::size_t i) { return Cell{statusText(all->runs[i].status)}; }, false});
    if (rows_ == Rows::Failures) {
        columns_.push_back(
            {"Cause", {}, [all](std::size_t i) { return Cell{all->runs[i].cause.simplified()}; }, false});
        return;
    }
    for (const QString& metric : metrics)
        columns_.push_back(
            {metric, {}, [all, metric](std::size_t i) { return measured(all->value(i, metric)); }});
    columns_.push_back({"Digest", {}, [all](std::size_t i) { return Cell{all->runs[i].digest}; }, false});
}

std::size_t ResultsTable::runAt(std::size_t row) const
{
    return listsVariants() ? results_.variants[order_[row]].firstRun : order_[row];
}

std::optional<std::size_t> ResultsTable::rowOf(std::size_t run) const
{
    const auto found = std::ranges::find(order_, listsVariants() ? results_.runs[run].variant : run);
    return found == order_.end() ? std::nullopt : std::optional<std::size_t>(found - order_.begin());
}

bool ResultsTable::isBest(std::size_t row) const
{
    const auto& best = results_.best;
    return listsVariants() && best && (order_[row] == best->found || order_[row] == best->fresh);
}

bool ResultsTable::hasFailed(std::size_t row) const
{
    if (listsVariants())
        return results_.variants[order_[row]].failed > 0;
    return rows_ == Rows::Runs && results_.runs[order_[row]].status != Status::Ok;
}

void ResultsTable::sort(std::size_t column, Qt::SortOrder direction)
{
    enum class Kind { Number, Text, Empty };
    struct Key {
        Kind kind;
        Cell cell;
        std::size_t index;
    };
    std::vector<Key> keys;
    keys.reserve(order_.size());
    for (const std::size_t index : order_) {
        Cell cell = columns_[column].cell(index);
        const Kind kind = !std::isnan(cell.number) ? Kind::Number
                          : cell.text.isEmpty()    ? Kind::Empty
                                                   : Kind::Text;
        keys.push_back({kind, std::move(cell), index});
    }
    std::ranges::sort(keys, [direction](const Key& a, const Key& b) {
        if (a.kind != b.kind)
            return a.kind < b.kind;
        const double lead = a.kind == Kind::Number ? a.cell.number - b.cell.number
                                                   : a.cell.text.compare(b.cell.text, Qt::CaseInsensitive);
        return lead == 0 ? a.index < b.index : (lead < 0) == (direction == Qt::AscendingOrder);
    });
    std::ranges::transform(keys, order_.begin(), &Key::index);
}

} // namespace simwright::study
