#pragma once

#include "Rows.h"

#include <span>
#include <string>

namespace simwright::table {

struct SampleLine {
    qint64 number = 0;
    /// Without the mark, if it is a comment.
    std::string text;
    bool isComment = false;
    bool ended = true;
};

/// The file's first lines that are not blank, from line `first` on.
std::vector<SampleLine> readSample(const QString& file, qint64 first);

/// Whether a cell holds a number, a stamp or a truth value, not text.
bool isDatum(std::string_view cell);

/// The first lines of a file, split by one delimiter. It refers to the lines that it was made from.
class Sample {
public:
    struct Row {
        const SampleLine* line = nullptr;
        Cells cells;
        /// Cells that hold a number or a stamp.
        std::vector<bool> isDatum;

        std::size_t dataCount() const { return std::ranges::count(isDatum, true); }
        /// Up to the last cell that is not empty.
        std::size_t filledWidth() const;
    };

    Sample(std::span<const SampleLine> lines, char delimiter);

    char delimiter() const { return delimiter_; }
    const std::vector<Row>& rows() const { return rows_; }
    /// The commonest number of cells in a line with data.
    std::size_t width() const { return width_; }
    /// The width without the last cells that are empty in every such line.
    std::size_t filledWidth() const { return filledWidth_; }
    /// The first row from `from` on with the table's width and with data where the table's rows begin theirs.
    /// The number of rows if there is none.
    std::size_t firstTableRow(std::size_t from) const;
    /// How well the delimiter fits: data count for it, and cells that hide another delimiter against.
    double score() const;

private:
    bool isTableRow(const Row& row) const;

    char delimiter_;
    std::vector<Row> rows_;
    std::size_t width_ = 0;
    std::size_t filledWidth_ = 0;
    std::size_t leadingColumn_ = 0;
};

} // namespace simwright::table
