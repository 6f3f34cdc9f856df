#pragma once

#include "core/study/Search.h"

namespace simwright::study {

/// What came of a study. Its lists are cut short where they could grow with the number of runs; the output
/// folder has everything.
struct Outcome {
    static constexpr std::size_t mostVariants = 200;
    static constexpr std::size_t mostFailures = 20;

    /// False after a cancel.
    bool isComplete = false;
    bool isAdaptive = false;
    QStringList columns;
    /// All that any run gave.
    QStringList metrics;
    qint64 runs = 0;
    /// Those of the runs that an earlier start had done.
    qint64 resumed = 0;
    std::map<Status, qint64> statuses;
    qint64 variantCount = 0;
    /// The first variants of the search stage.
    std::vector<VariantResult> variants;
    /// The first runs of each status but Ok.
    std::vector<RunResult> failures;
    QStringList warnings;
    Conclusion conclusion;

    void add(const RunResult& result);
    void add(const VariantResult& result);

    qint64 count(Status status) const;
    qint64 failed() const { return runs - count(Status::Ok); }
    /// Null if there is none.
    const Finalist* best() const;
    /// The content of summary.json.
    QJsonObject toJson() const;
};

} // namespace simwright::study
