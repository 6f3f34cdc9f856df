#pragma once

#include "core/record/RunRecord.h"

class QIODevice;

namespace simwright {

struct ExportedSignal {
    SignalPtr signal;
    /// Empty: the signal's own.
    QString name;
    /// Added to its times.
    Time offset{};
};

/// `time_s`, then a column for each number, with a row for each instant. No return is `inf`; not sent is
/// empty.
void writeSignalsCsv(QIODevice& output, const std::vector<ExportedSignal>& columns);

void writeTableCsv(QIODevice& output, const TableTrack& table, const std::deque<QString>& texts);

/// Quoted where needed, and with an apostrophe before what a spreadsheet would run as a formula.
QByteArray csvText(const QString& text);

} // namespace simwright
