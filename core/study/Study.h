#pragma once

#include "core/run/Resources.h"
#include "core/study/Axis.h"
#include "core/study/Goals.h"

namespace simwright::study {

constexpr int studyFormat = 1;
inline const QString studySuffix = QStringLiteral(".study.json");

/// A study as written.
struct StudyFile {
    QJsonObject json;
    /// What messages call it.
    QString source;
    /// What its relative paths start from. Absolute.
    QString folder;
};

/// The keys of a study. Those of its "method" depend on the type: see searchMethods.
const Schema& studySchema();

/// By its name, or else by the keys that only a study has.
bool isStudyFile(const QString& file);
/// Throws InputError if the file is not JSON, or is of a later format.
StudyFile readStudyFile(const QString& file);

/// A study that passed its schema, with its scenarios read.
struct Study {
    StudyFile file;
    Settings settings;
    Scenarios scenarios;
    std::vector<Axis> axes;
    Goals goals;
    /// Shared by all variants.
    std::vector<qint64> seeds;
    /// From importers.
    std::vector<Problem> warnings;

    /// `count` seeds above all of `seeds`. Each `round` has others.
    std::vector<qint64> freshSeeds(qint64 count, qint64 round = 0) const;
    /// The study's "fresh_seeds", or `usual` if it gives none.
    qint64 freshSeedCount(qint64 usual) const;
    /// Those of the `known` metrics that a table shows: what "metrics" and the goals name, or else a few.
    QStringList shownMetrics(const QStringList& known) const;
    /// The scenario that a run had.
    Scenario scenarioOf(const RunRequest& request, const Registry& registry) const;
};

/// Throws InputError. With `kept`, it reads no scenario file.
Study openStudy(const StudyFile& file, Resources& resources, const std::optional<Scenarios>& kept = {});

} // namespace simwright::study
