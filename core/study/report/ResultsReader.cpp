#include "core/study/report/ResultsReader.h"

#include <simwright/Random.h>

#include <QDir>

#include <numeric>

namespace simwright::study {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();
constexpr qint64 mostOutputs = 1000;

/// Chooses by lot, because a stride would fall in step with a grid.
class Sample {
public:
    Sample(const QJsonObject& summary, std::optional<qint64> mostRuns)
        : takesWholeVariants_(summary["variant_count"].toInteger() > fewVariants)
    {
        if (mostRuns && summary["runs"].toInteger() > *mostRuns)
            share_ = static_cast<double>(*mostRuns) / summary["runs"].toDouble();
        for (const QJsonValue finalist : summary["front"].toArray())
            finalists_.insert({finalist["variant"].toInteger(), finalist["fresh"]["variant"].toInteger()});
    }

    bool has(const RunRequest& request) const
    {
        if (share_ == 1 || (takesWholeVariants_ && finalists_.contains(request.variantNumber)))
            return true;
        return Random(takesWholeVariants_ ? request.variantNumber : request.run, "sample").chance(share_);
    }

private:
    static constexpr qint64 fewVariants = 200;

    bool takesWholeVariants_;
    double share_ = 1;
    std::set<qint64> finalists_;
};

std::optional<StudyResults::Finalist> finalistOf(const QJsonValue& json, const StudyResults& results)
{
    const auto indexOf = [&](const QJsonValue& variant) -> std::optional<std::size_t> {
        const qint64 number = variant["variant"].toInteger();
        const auto found =
            std::ranges::lower_bound(results.variants, number, {}, &StudyResults::VariantRuns::number);
        if (found == results.variants.end() || found->number != number)
            return std::nullopt;
        return found - results.variants.begin();
    };
    if (const std::optional<std::size_t> found = indexOf(json))
        return StudyResults::Finalist{*found, indexOf(json["fresh"]), json["feasible"].toBool()};
    return std::nullopt;
}

void addSummary(const QJsonObject& summary, StudyResults& results)
{
    results.hasSummary = !summary.isEmpty();
    results.isComplete = summary["complete"].toBool();
    results.notes = summary["notes"].toVariant().toStringList();
    results.warnings = summary["warnings"].toVariant().toStringList();
    results.best = finalistOf(summary["best"], results);
    for (const QJsonValue each : summary["front"].toArray()) {
        if (const auto finalist = finalistOf(each, results))
            results.front.push_back(*finalist);
    }
    const QJsonValue details = summary["details"];
    results.isOfLayouts = details["uniform"].isArray();
    for (const QJsonValue each : details["uniform"].toArray()) {
        if (const auto layout = finalistOf(each, results))
            results.uniformLayouts.push_back(layout->found);
    }
    const QStringList stated = results.goals.metrics();
    for (const QJsonValue each : details["goal"].toArray()) {
        const MetricBound bound{each["metric"].toString(), each["min"].toDouble(-HUGE_VAL),
                                each["max"].toDouble(HUGE_VAL)};
        if (!stated.contains(bound.metric))
            results.goals.constraints.push_back({bound});
    }
}

} // namespace

QString resultsFolderOf(const QString& path)
{
    const QFileInfo info(path);
    const QStringList names{files::manifest, files::journal, files::runs, files::variants, files::summary};
    if (!info.isDir() && !names.contains(info.fileName()))
        return {};
    const QDir folder(info.isDir() ? info.absoluteFilePath() : info.absolutePath());
    return folder.exists(files::manifest) && folder.exists(files::journal) ? folder.absolutePath()
                                                                           : QString();
}

ResultsReader::ResultsReader(const QString& folder, Resources& resources, std::optional<qint64> mostRuns)
    : stored_(folder, resources), study_(std::make_shared<Study>(stored_.study)), mostRuns_(mostRuns)
{
}

void ResultsReader::take(const RunResult& result)
{
    const RunRequest& request = result.request;
    if (!variants_.contains(request.variantNumber))
        variants_[request.variantNumber] = {request.variantNumber, request.stage,
                                            std::make_shared<Variant>(request.variant)};
    for (const auto& [metric, value] : result.summary.metrics) {
        std::vector<double>& column = values_[metric];
        column.resize(runs_.size(), none);
        column.push_back(value);
    }
    runs_.emplace_back(StudyResults::Run{request.run, request.seed, 0, result.status, result.summary.digest,
                                         result.cause, failed_ <= mostOutputs ? result.output : QString()},
                       request.variantNumber);
}

std::shared_ptr<const StudyResults> ResultsReader::read(const Progress& progress)
{
    // Before the runs, so that it names none that has not been read.
    const QJsonObject summary = stored_.summary();
    const Sample sample(summary, mostRuns_);
    stored_.runs.catchUp([&](const RunResult& result) {
        failed_ += result.status == Status::Ok ? 0 : 1;
        if (sample.has(result.request))
            take(result);
        if (progress && !progress(0))
            throw Cancelled();
    });

    const auto results = std::make_shared<StudyResults>(
        StudyResults{stored_.folder, study_, study_->goals, stored_.manifest.columns()});
    results->runCount = stored_.runs.count();
    results->failedCount = failed_;
    std::vector<std::size_t> order(runs_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [this](std::size_t index) { return runs_[index].first.number; });
    results->runs.reserve(order.size());
    for (const std::size_t index : order) {
        const auto& [run, variantNumber] = runs_[index];
        if (results->variants.empty() || results->variants.back().number != variantNumber)
            results->variants.emplace_back(variants_[variantNumber]).firstRun = results->runs.size();
        ++results->variants.back().runs;
        results->variants.back().failed += run.status == Status::Ok ? 0 : 1;
        results->runs.emplace_back(run).variant = results->variants.size() - 1;
    }

    QStringList known;
    for (auto& [metric, column] : values_) {
        known.append(metric);
        column.resize(runs_.size(), none);
        std::vector<double>& ordered = results->values[metric];
        ordered.reserve(order.size());
        for (const std::size_t index : order)
            ordered.push_back(column[index]);
    }
    addSummary(summary, *results);
    results->metrics = study_->shownMetrics(known);
    for (const QString& metric : results->goals.metrics()) {
        if (known.contains(metric) && !results->metrics.contains(metric))
            results->metrics.prepend(metric);
    }
    results->shownMetrics = results->metrics.size();
    results->metrics += known;
    results->metrics.removeDuplicates();
    return results;
}

} // namespace simwright::study
