#pragma once

#include "core/study/report/StudyResults.h"
#include "core/study/store/Manifest.h"

namespace simwright::study {

/// One HTML page that needs no other file and no script.
QByteArray htmlReport(const StudyResults& results);

/// Writes the report into a study's output folder. So that its memory stays bounded, it draws on a sample of
/// a very large study, and says so. Throws InputError.
void writeReport(const QString& folder, Resources& resources);

} // namespace simwright::study
