#pragma once

#include "core/study/store/Journal.h"
#include "core/study/store/Manifest.h"

namespace simwright::study {

/// A study's output folder, for reading: finished, cut short, or still being written. It needs neither the
/// study file nor the scenario file. One thread at a time.
struct StoredStudy {
    /// Throws InputError. Call `runs.catchUp` to read the runs, and again for those that have ended since.
    StoredStudy(const QString& outFolder, Resources& resources);

    /// summary.json. Empty while the study runs, and after a kill.
    QJsonObject summary() const;

    QString folder;
    Manifest manifest;
    Study study;
    Journal runs;
};

} // namespace simwright::study
