#pragma once

#include <simwright/Property.h>

#include <optional>

// The rows of a table property as text: in cells, in CSV files and on the clipboard.

namespace simwright {

/// For each row, a text for each column. An empty one stands for the column's default.
using TextRows = QList<QStringList>;

/// "Deadline (s)".
QString headingOf(const Property& column);
/// What a cell's text stands for. Whether that fits the column is for `whyInvalid` to say.
QJsonValue cellValue(const Property& column, const QString& text);

struct ReadTable {
    TextRows rows;
    /// The headings that name no column.
    QStringList ignored;
};

/// A file whose header names the columns by key or title, in any order. Throws InputError.
ReadTable readTableCsv(const QString& file, const Schema& columns);
/// With the keys as its header.
QByteArray tableCsv(const Schema& columns, const TextRows& rows);

/// Cells as a spreadsheet puts them on the clipboard.
TextRows splitPasted(const QString& text);
/// The same rows in the order of `columns`, if the first is a header. Throws InputError.
std::optional<ReadTable> withPastedHeader(const TextRows& rows, const Schema& columns);
QString joinForPasting(const TextRows& rows);

} // namespace simwright
