#pragma once

#include "core/study/report/StudyResults.h"

#include <functional>

namespace simwright::study {

/// The rows and columns of a table of results. Cells are made on demand, from results that must outlive it.
class ResultsTable {
public:
    enum class Rows { Variants, Finalists, Runs, Failures };
    enum class Metrics { Shown, All };

    struct Cell {
        QString text;
        /// NaN for text, and for an empty cell.
        double number = std::numeric_limits<double>::quiet_NaN();
        /// It is a measurement, of which a few digits are enough.
        bool isRounded = false;

        QString shown() const;
    };

    struct Column {
        QString title;
        /// Such as "mean".
        QString figure;
        /// For the index of a variant or run.
        std::function<Cell(std::size_t)> cell;
        bool isNumeric = true;
        /// It tells how sure the mean in an earlier column is.
        bool isSpread = false;
    };

    ResultsTable(const StudyResults& results, Rows rows, Metrics metrics);

    const std::vector<Column>& columns() const { return columns_; }
    std::size_t rowCount() const { return order_.size(); }
    Cell cell(std::size_t row, std::size_t column) const { return columns_[column].cell(order_[row]); }
    /// The row's run, or the first of its variant.
    std::size_t runAt(std::size_t row) const;
    /// The row of the run, or of its variant.
    std::optional<std::size_t> rowOf(std::size_t run) const;
    bool isBest(std::size_t row) const;
    /// It stands out as failed among rows that may not have.
    bool hasFailed(std::size_t row) const;

    /// Equal cells are in the order of the runs. Empty cells come last either way.
    void sort(std::size_t column, Qt::SortOrder direction);

private:
    bool listsVariants() const { return rows_ == Rows::Variants || rows_ == Rows::Finalists; }
    void addParameters(const std::function<std::size_t(std::size_t)>& variantOf);
    void addVariantColumns(const QStringList& metrics);
    void addRunColumns(const QStringList& metrics);

    const StudyResults& results_;
    Rows rows_;
    std::vector<Column> columns_;
    std::vector<std::size_t> order_;
};

/// Such as "timed out".
QString statusText(Status status);

} // namespace simwright::study
