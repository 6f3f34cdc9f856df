#pragma once

#include "core/study/report/StudyResults.h"
#include "core/study/store/StoredStudy.h"

namespace simwright::study {

/// The output folder that a path is, or that it is one of the files of. Empty if there is none.
QString resultsFolderOf(const QString& path);

/// Reads an output folder, which a study may still be adding to. One thread at a time. Throws InputError.
class ResultsReader {
public:
    /// Of a study that has ended with more than `mostRuns`, it takes a sample of about that size.
    ResultsReader(const QString& folder, Resources& resources, std::optional<qint64> mostRuns = {});

    /// Takes in the runs that have ended since the last call.
    std::shared_ptr<const StudyResults> read(const Progress& progress = {});

private:
    void take(const RunResult& result);

    StoredStudy stored_;
    std::shared_ptr<const Study> study_;
    std::optional<qint64> mostRuns_;
    /// In the journal's order, each with its variant's number.
    std::vector<std::pair<StudyResults::Run, qint64>> runs_;
    std::map<qint64, StudyResults::VariantRuns> variants_;
    std::map<QString, std::vector<double>> values_;
    qint64 failed_ = 0;
};

} // namespace simwright::study
