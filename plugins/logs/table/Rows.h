#pragma once

#include <simwright/Text.h>

#include <QStringList>

#include <memory>

namespace simwright::table {

using Cells = std::vector<std::string_view>;

/// One pass over a file, as rows of cells. Blank lines, comments and the header do not appear.
class Rows {
public:
    explicit Rows(const QString& file) : lines_(file) {}
    virtual ~Rows() = default;

    /// Moves to the next row. False at the end of the file.
    virtual bool next() = 0;
    /// A title for each column met so far. It is empty where the file gives none.
    virtual QStringList titles() const = 0;
    /// Empty if each row names its own cells, so that new columns may appear on any line.
    virtual std::optional<char> delimiter() const = 0;

    /// At least one for each title, unless the row has a flaw. Valid until the next row.
    const Cells& cells() const { return cells_; }
    /// Why the line is no row of the table, or null.
    const char* flaw() const { return flaw_; }
    const LineReader& lines() const { return lines_; }

protected:
    LineReader lines_;
    Cells cells_;
    const char* flaw_ = nullptr;
};

} // namespace simwright::table
