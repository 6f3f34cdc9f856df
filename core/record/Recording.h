#pragma once

#include "core/record/RunRecord.h"

namespace simwright {

constexpr int recordingFormat = 1;
/// SQLite's application id for a recording: "SWRN".
constexpr std::uint32_t recordingMagic = 0x5357524e;
inline const QString recordingSuffix = QStringLiteral(".swrun");

struct Recording {
    /// File paths in it are absolute.
    QJsonObject scenario;
    std::shared_ptr<RunRecord> record;
    /// Empty if the run was cut short.
    std::optional<RunSummary> summary;
};

bool isRecording(const QString& file);
/// Needs no plugin. Throws InputError.
Recording readRecording(const QString& file, const QString& spillFolder = {});
/// Quick at any size: its record holds nothing but the commands.
Recording readRecordedCommands(const QString& file);

} // namespace simwright
