#pragma once

#include "Survey.h"

#include <QtNumeric>

namespace simwright::table {

/// The columns that together give a row its time, or else a fixed rate.
class Clock {
public:
    /// Throws InputError if the unit or the order of dates is in doubt.
    Clock(const std::vector<const Column*>& columns, const Survey& survey, const Options& options,
          LogSink& sink);
    explicit Clock(double rateHz) : rateHz_(rateHz) {}

    /// Empty if the cells hold no time.
    std::optional<Time> read(const Cells& cells, qint64 line) const
    {
        // Most large logs have one column of short numbers.
        if (ShortDecimal number; plainPower_ && number.read(cells[parts_[0].column], parts_[0].style.mark) &&
                                 number.decimals <= *plainPower_) {
            std::int64_t count = 0;
            if (!qMulOverflow(number.digits, ShortDecimal::powersOfTen[*plainPower_ - number.decimals],
                              &count) &&
                abs(Time(count)) <= latestTime)
                return Time(count);
        }
        return readParts(cells, line);
    }
    /// The time of the row that has `index` rows before it, if the clock is a rate.
    std::optional<Time> timeOfRow(std::int64_t index) const;

    bool isRate() const { return parts_.empty(); }
    /// It has no date, so it starts again at midnight.
    bool isTimeOfDay() const { return isTimeOfDay_; }
    bool ticksInSeconds() const { return ticksInSeconds_; }
    std::vector<std::size_t> columns() const;
    /// The values of the options time_unit and date_order that give this clock, where they matter.
    std::optional<Time> unit() const;
    std::optional<DateOrder> dateOrder() const { return dateOrder_; }

private:
    enum class Role { Date, TimeOfDay, DateNumber, Year, Month, Day, Count };

    struct Part {
        std::size_t column = 0;
        Role role = Role::Count;
        NumberStyle style;
        std::string label;
        Time unit{};
    };

    static Role roleOf(const Column& column, bool isFirst, const Options& options);
    static std::optional<Time> readCount(const Part& part, std::string_view cell, qint64 line);
    std::optional<Time> readPart(const Part& part, std::string_view cell, qint64 line) const;
    std::optional<Time> readParts(const Cells& cells, qint64 line) const;

    std::vector<Part> parts_;
    /// If the clock is one column of s, ms, µs or ns: the power of ten that gives nanoseconds.
    std::optional<int> plainPower_;
    double rateHz_ = 0;
    std::optional<DateOrder> dateOrder_;
    bool isTimeOfDay_ = false;
    bool ticksInSeconds_ = false;
};

/// Whether a column of numbers holds dates, such as 20260314 or a spreadsheet's days.
bool holdsDateNumbers(const Column& column);

/// The unit in which the column's numbers are Unix times of this century, if there is one.
std::optional<Time> unixUnitOf(const Column& column);

} // namespace simwright::table
