#pragma once

#include <simwright/LogReader.h>

namespace simwright::table {

/// By its first bytes and its name.
bool isWorkbook(const QString& file, const QByteArray& head);

/// The sheet of an .xlsx file that the option `sheet` names, as tab-separated text in which line N is row N.
/// Dates and times are in ISO 8601. Throws InputError.
QByteArray sheetAsText(const QString& file, const Settings& options, LogSink& sink);

} // namespace simwright::table
