#pragma once

#include "core/study/store/Journal.h"

#include <set>

namespace simwright::study {

/// results.csv and variants.csv, made from a journal. Its methods throw InputError.
class Tables {
public:
    /// Writes both for the runs that the journal already has.
    Tables(QString folder, QStringList parameters, const Journal& journal);

    /// Adds the row of a run that the journal has just been given.
    void add(const RunResult& result);
    /// Writes both again, in the order of the runs' numbers.
    void rewrite();

    /// All that any run has given.
    QStringList metrics() const { return {metrics_.begin(), metrics_.end()}; }

private:
    bool addMetricsOf(const RunResult& result);
    void rewriteRuns();
    void rewriteVariants() const;
    QByteArray parameterTitles() const;
    QByteArray parameterCells(const Variant& variant) const;
    QByteArray rowOf(const RunResult& result) const;

    QString folder_;
    QStringList parameters_;
    const Journal& journal_;
    std::set<QString> metrics_;
    QFile runs_;
};

} // namespace simwright::study
