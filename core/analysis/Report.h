#pragma once

#include "core/analysis/Comparison.h"

namespace simwright {

struct ReportSection {
    QString realFile;
    QString simName;
    Comparison comparison;
};

/// Each figure's title, and its value with its unit.
std::vector<std::pair<QString, QString>> figureTexts(const PairResult& result);

/// One HTML page that needs no other file and no script.
QByteArray htmlReport(const QString& title, const std::vector<ReportSection>& sections);

} // namespace simwright
