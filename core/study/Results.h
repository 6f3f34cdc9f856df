#pragma once

#include "core/record/RunRecord.h"
#include "core/study/Variant.h"

namespace simwright::study {

enum class Stage {
    Search,
    /// A finalist, run again on seeds that had no part in choosing it.
    Fresh,
};

enum class Status {
    Ok,
    /// It has results, but broke a check, or its world failed it.
    Unmet,
    /// The variant is bad input.
    Invalid,
    /// A plugin threw.
    Error,
    Crashed,
    TimedOut,
};

QString nameOf(Stage stage);
QString nameOf(Status status);

/// Runs and variants are numbered from 1, in the order in which the search proposes them.
struct RunRequest {
    qint64 run = 0;
    qint64 variantNumber = 0;
    Stage stage = Stage::Search;
    qint64 seed = 0;
    Variant variant;

    QJsonObject toJson() const;
    static RunRequest fromJson(const QJsonObject& json);
};

struct RunResult {
    RunRequest request;
    Status status = Status::Ok;
    /// Why the status is not Ok.
    QString cause;
    /// For a run without results, the end of what it wrote to standard output and error.
    QString output;
    QStringList warnings;
    /// The files that it was the first in its process to read.
    QStringList files;
    /// Its metrics are all finite.
    RunSummary summary;

    bool hasResults() const { return status == Status::Ok || status == Status::Unmet; }
    /// One line of JSON, with its end.
    QByteArray toLine() const;
    /// Empty if the line is damaged.
    static std::optional<RunResult> fromLine(const QByteArray& line);
};

/// One metric over the seeds of a variant.
class Spread {
public:
    void add(double value);

    qint64 count() const { return count_; }
    double mean() const { return mean_; }
    double minimum() const { return minimum_; }
    double maximum() const { return maximum_; }
    /// The sample's standard deviation. NaN for one value.
    double deviation() const;
    /// Half the width of the mean's 95% confidence interval, by Student's t. NaN for one value.
    double margin() const;

private:
    qint64 count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
    double minimum_ = std::numeric_limits<double>::infinity();
    double maximum_ = -std::numeric_limits<double>::infinity();
};

struct VariantResult {
    qint64 number = 0;
    Stage stage = Stage::Search;
    Variant variant;
    /// Its runs have consecutive numbers.
    qint64 firstRun = 0;
    qint64 runs = 0;
    /// The runs that are not Ok.
    qint64 failed = 0;
    /// Over the runs that have the metric, Unmet ones included.
    std::map<QString, Spread> metrics;

    void add(const RunResult& result);
    /// NaN if no run has the metric.
    double mean(const QString& metric) const;
    QJsonObject toJson() const;
};

} // namespace simwright::study
