#pragma once

#include "core/study/Study.h"

#include <memory>

namespace simwright::study {

/// The runs of an output folder at one moment, for tables and plots. Runs and variants are in the order of
/// their numbers, and are named here by their indices.
struct StudyResults {
    struct Run {
        qint64 number = 0;
        qint64 seed = 0;
        std::size_t variant = 0;
        Status status = Status::Ok;
        QString digest;
        QString cause;
        /// What it printed, for the first few that gave no results.
        QString output;
    };

    struct VariantRuns {
        qint64 number = 0;
        Stage stage = Stage::Search;
        std::shared_ptr<const Variant> variant;
        std::size_t firstRun = 0;
        std::size_t runs = 0;
        std::size_t failed = 0;
    };

    struct Finalist {
        std::size_t found = 0;
        std::optional<std::size_t> fresh;
        bool isFeasible = false;
    };

    QString folder;
    std::shared_ptr<const Study> study;
    /// The study's, and the constraints that its method has worked out.
    Goals goals;
    QStringList parameters;
    /// All that any run gave, starting with those that the study asks to see.
    QStringList metrics;
    qsizetype shownMetrics = 0;
    std::vector<Run> runs;
    std::vector<VariantRuns> variants;
    /// By metric and then by run. NaN where a run has none.
    std::map<QString, std::vector<double>> values;

    /// In the folder. More than `runs` holds, if only a sample was read.
    qint64 runCount = 0;
    qint64 failedCount = 0;
    // From the summary, which a study writes when it ends or is cancelled.
    bool hasSummary = false;
    bool isComplete = false;
    std::vector<Finalist> front;
    std::optional<Finalist> best;
    /// The layout optimiser has run, and its notes tell what it found.
    bool isOfLayouts = false;
    /// The variants that it measures itself against.
    std::vector<std::size_t> uniformLayouts;
    QStringList notes;
    QStringList warnings;

    QString title() const;
    /// NaN if the run has none.
    double value(std::size_t run, const QString& metric) const;
    Spread spread(std::size_t variant, const QString& metric) const;
    QJsonValue parameter(std::size_t variant, const QString& name) const;
    /// Such as "rate = 10, strategy = relay".
    QString label(std::size_t variant) const;
    RunRequest requestOf(std::size_t run) const;
    /// Sentences on the winner, and on its check on fresh seeds.
    QStringList findings() const;
};

/// A parameter in few digits.
QString shortText(const QJsonValue& parameter);

} // namespace simwright::study
