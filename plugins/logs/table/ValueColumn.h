#pragma once

#include "CodeTable.h"
#include "Survey.h"

namespace simwright::table {

/// Turns the cells of one column into readings.
class ValueColumn {
public:
    struct Cell {
        double reading = notSent;
        /// The number as written, or NaN if the cell holds none or a code.
        double number = notSent;
        /// It holds text that nothing explains.
        bool isText = false;
    };

    /// `own` is the column's row in the option `columns`, or null.
    ValueColumn(const Column& column, const Survey& survey, const Settings& all, const Settings* own);

    Cell read(std::string_view text, qint64 line, LogSink& sink) const
    {
        ShortDecimal number;
        return number.read(text, style_.mark) ? convert(number.value()) : readSpelled(text, line, sink);
    }

    /// Reports a cell whose text was read as no return.
    void noteText(std::string_view text, qint64 line, LogSink& sink);

    std::size_t index() const { return index_; }
    const ColumnTitle& title() const { return title_; }
    /// Whether the options say what means no return.
    bool hasNoReturns() const { return hasNoReturns_; }

private:
    Cell convert(double number) const
    {

        if (const std::optional<double> reading = codes_.find(number))
            return {*reading};
        const double reading = scaling_(number);
        return isValue(reading) ? Cell{reading, number} : Cell{noReturn};
    }

    Cell readSpelled(std::string_view text, qint64 line, LogSink& sink) const;

    std::size_t index_;
    ColumnTitle title_;
    QString fileUnit_;
    std::string label_;
    NumberStyle style_;
    CodeTable codes_;
    Conversion scaling_;
    bool hasNoReturns_ = false;
    std::set<std::string, std::less<>> notedTexts_;
};

} // namespace simwright::table
