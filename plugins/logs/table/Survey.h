#pragma once

#include "NumberStyle.h"
#include "Options.h"
#include "Rows.h"

#include <simwright/ColumnTitle.h>
#include <simwright/LogReader.h>

#include <map>
#include <set>

namespace simwright::table {

/// A cell to quote in a message.
struct Example {
    qint64 line = 0;
    QString text;
};

/// What was seen in one column before reading it.
struct Column {
    /// From 0.
    std::size_t index = 0;
    /// As in the file. Empty if it has none.
    QString fullTitle;
    ColumnTitle title;

    std::size_t numbers = 0;
    std::size_t dates = 0;
    std::size_t timesOfDay = 0;
    std::size_t texts = 0;
    std::size_t errorCodes = 0;
    /// No number or stamp has a fraction.
    bool isWhole = true;
    /// A whole number has three digits.
    bool hasHundreds = false;
    /// The first rows' numbers, with NaN for any other cell.
    std::vector<double> head;
    /// The first few.
    std::set<std::string, std::less<>> distinctTexts;
    /// What stands before and after the numbers, as in "range=12 cm".
    std::string label;
    QString cellUnit;

    std::map<DecimalMark, std::size_t> provenMarks;
    std::map<DecimalMark, Example> doubtfulMarks;
    /// How many dates are real days in each order.
    std::map<DateOrder, std::size_t> datesByOrder;
    /// A date whose day depends on the order.
    std::optional<Example> doubtfulDate;

    bool hasStamps() const { return std::max(dates, timesOfDay) > numbers; }
    /// The title's name, or "column3".
    QString name() const;
    /// The orders that fit the most dates.
    std::vector<DateOrder> likelyOrders() const;
};

/// A look through a file's first rows, and through as many more as it takes to settle what they leave open.
class Survey {
public:
    Survey(QString file, Rows& rows, const Options& options, LogSink& sink);

    const QString& file() const { return file_; }
    const std::vector<Column>& columns() const { return columns_; }
    const Example& firstRow() const { return firstRow_; }

    /// By title, by name without the unit, or by number from 1. Null if there is none.
    const Column* find(const QString& reference) const;
    /// As `find`, but throws an InputError that names the option `key`.
    const Column& require(const QString& reference, const Settings& settings, const QString& key) const;

    /// Each throws an InputError that names the option, if the whole file leaves it in doubt.
    NumberStyle styleOf(const Column& column) const;
    DateOrder orderOf(const Column& column) const;

private:
    void addRow(const Rows& rows, bool inHead);
    void setTitles(const QStringList& titles);
    void findOpenColumns();
    bool mayHoldThousandsPoints(const Column& column) const;

    QString file_;
    const Options& options_;
    bool hasSemicolons_;
    std::vector<Column> columns_;
    /// The columns that later rows may still change.
    std::vector<std::size_t> open_;
    /// Those that any column proves.
    std::set<DecimalMark> marks_;
    Example firstRow_;
};

} // namespace simwright::table
