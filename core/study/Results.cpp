#include "core/study/Results.h"

#include <QJsonDocument>

#include <boost/math/distributions/students_t.hpp>

#include <cmath>

namespace simwright::study {
namespace {

const QStringList stageNames{"search", "fresh"};
const QStringList statusNames{"ok", "unmet", "invalid", "error", "crashed", "timed_out"};
constexpr double none = std::numeric_limits<double>::quiet_NaN();

double studentFactor(qint64 count)
{
    // The quantile is slow, and one count comes up again and again.
    thread_local std::pair<qint64, double> last{0, 0};
    if (last.first != count)
        last = {count, quantile(boost::math::students_t(static_cast<double>(count - 1)), 0.975)};
    return last.second;
}

QJsonValue numberOrNull(double value)
{
    return std::isfinite(value) ? QJsonValue(value) : QJsonValue();
}

} // namespace

QString nameOf(Stage stage)
{
    return stageNames[static_cast<int>(stage)];
}

QString nameOf(Status status)
{
    return statusNames[static_cast<int>(status)];
}

QJsonObject RunRequest::toJson() const
{
    QJsonObject json = variant.toJson();
    json["run"] = run;
    json["variant"] = variantNumber;
    json["stage"] = nameOf(stage);
    json["seed"] = seed;
    return json;
}

RunRequest RunRequest::fromJson(const QJsonObject& json)
{
    return {json["run"].toInteger(), json["variant"].toInteger(),
            json["stage"] == nameOf(Stage::Fresh) ? Stage::Fresh : Stage::Search, json["seed"].toInteger(),
            Variant::fromJson(json)};
}

QByteArray RunResult::toLine() const
{
    QJsonObject json = request.toJson();
    json["status"] = nameOf(status);
    if (hasResults())
        json["summary"] = summary.toJson();
    if (!cause.isEmpty())
        json["cause"] = cause;
    if (!output.isEmpty())
        json["output"] = output;
    if (!warnings.isEmpty())
        json["warnings"] = QJsonArray::fromStringList(warnings);
    if (!files.isEmpty())
        json["files"] = QJsonArray::fromStringList(files);
    return QJsonDocument(json).toJson(QJsonDocument::Compact) + '\n';
}

std::optional<RunResult> RunResult::fromLine(const QByteArray& line)
{
    const QJsonObject json = QJsonDocument::fromJson(line).object();
    const qsizetype status = statusNames.indexOf(json["status"].toString());
    if (status < 0 || json["run"].toInt() < 1)
        return std::nullopt;
    return RunResult{RunRequest::fromJson(json),
                     static_cast<Status>(status),
                     json["cause"].toString(),
                     json["output"].toString(),
                     json["warnings"].toVariant().toStringList(),
                     json["files"].toVariant().toStringList(),
                     RunSummary::fromJson(json["summary"].toObject())};
}

void Spread::add(double value)
{
    const double fromOldMean = value - mean_;
    mean_ += fromOldMean / static_cast<double>(++count_);
    squares_ += fromOldMean * (value - mean_);
    minimum_ = std::min(minimum_, value);
    maximum_ = std::max(maximum_, value);
}

double Spread::deviation() const
{
    return count_ > 1 ? std::sqrt(squares_ / static_cast<double>(count_ - 1)) : none;
}

double Spread::margin() const
{
    return count_ > 1 ? studentFactor(count_) * deviation() / std::sqrt(static_cast<double>(count_)) : none;
}

void VariantResult::add(const RunResult& result)
{
    if (runs++ == 0) {
        number = result.request.variantNumber;
        stage = result.request.stage;
        variant = result.request.variant;
        firstRun = result.request.run;
    }
    failed += result.status == Status::Ok ? 0 : 1;
    for (const auto& [name, value] : result.summary.metrics)
        metrics[name].add(value);
}

double VariantResult::mean(const QString& metric) const
{
    const auto found = metrics.find(metric);
    return found == metrics.end() ? none : found->second.mean();
}

QJsonObject VariantResult::toJson() const
{
    QJsonObject means;
    QJsonObject deviations;
    QJsonObject margins;
    for (const auto& [name, spread] : metrics) {
        means.insert(name, numberOrNull(spread.mean()));
        if (spread.count() > 1) {
            deviations.insert(name, numberOrNull(spread.deviation()));
            margins.insert(name, numberOrNull(spread.margin()));
        }
    }
    return {{"variant", number},     {"parameters", variant.parameters},
            {"first_run", firstRun}, {"runs", runs},
            {"failed", failed},      {"metrics", means},
            {"sd", deviations},      {"ci95", margins}};
}

} // namespace simwright::study
