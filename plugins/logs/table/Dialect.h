#pragma once

#include "Options.h"
#include "Rows.h"

namespace simwright::table {

/// How a delimited file is laid out.
struct Dialect {
    char delimiter = ',';
    /// A row needs this many cells.
    std::size_t leastCells = 0;
    /// One for each column, with the unit from a row of units. Empty where the file gives none.
    QStringList titles;
    /// Each is 0 if there is none.
    qint64 headerLine = 0;
    qint64 unitsLine = 0;
};

/// Judges by the file's first lines. Throws InputError if they hold no table.
Dialect detectDialect(const QString& file, const Options& options);

/// What follows the #, % or // of a comment line. Empty for any other line.
std::optional<std::string_view> commentText(std::string_view line);

/// As splitFields, but also parts the stamp that a serial terminal puts first, "[12:00:01 R]" or
/// "12:00:01 -> ", and drops a trailing comment.
void splitRow(std::string_view line, char delimiter, Cells& cells);

class DelimitedRows final : public Rows {
public:
    DelimitedRows(const QString& file, Dialect dialect) : Rows(file), dialect_(std::move(dialect)) {}

    bool next() override;
    QStringList titles() const override { return dialect_.titles; }
    std::optional<char> delimiter() const override { return dialect_.delimiter; }

private:
    const char* findFlaw() const;

    Dialect dialect_;
};

} // namespace simwright::table
