#pragma once

#include "core/analysis/Comparison.h"

namespace simwright {

struct ReportSection {
    QString realFile;
    QString simName;
    Comparison comparison;
};

/// One HTML page that needs no other file and no script.
QByteArray htmlReport(const QString& title, const std::vector<ReportSection>& sections);

} // namespace simwright
