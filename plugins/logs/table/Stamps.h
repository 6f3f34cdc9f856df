#pragma once

#include <simwright/Time.h>

#include <array>
#include <optional>
#include <string_view>

namespace simwright::table {

enum class DateOrder { DayMonthYear, MonthDayYear, YearMonthDay };
inline constexpr std::array dateOrders{DateOrder::DayMonthYear, DateOrder::MonthDayYear,
                                       DateOrder::YearMonthDay};

/// Times beyond this, the year 2112, are refused, so that the difference of any two fits in a Time.
constexpr Time latestTime = std::chrono::seconds(4'500'000'000);

/// The start of a day as Unix time. Empty if there is no such day.
std::optional<Time> startOfDay(int year, int month, int day);

/// A date, a time of day or both, as they are written.
struct Stamp {
    /// The date's three numbers from left to right.
    std::optional<std::array<int, 3>> date;
    /// Set where the spelling shows it: a month's name, a leading four-digit year, or points.
    std::optional<DateOrder> order;
    bool endsInFullYear = false;
    /// With its zone's offset taken off.
    std::optional<Time> timeOfDay;
    bool hasFraction = false;

    /// Empty if the text is no stamp.
    static std::optional<Stamp> parse(std::string_view text);

    /// Unix time, or the time since midnight if there is no date. Empty if `assumed` gives no real day.
    std::optional<Time> time(DateOrder assumed) const;
};

/// A date that is written as one number: 20260314, or a spreadsheet's count of days.
std::optional<Time> timeOfDateNumber(double number);

/// Whether a word such as "PM" or "+01:00" belongs to a time of day before it.
bool isClockSuffix(std::string_view word);

} // namespace simwright::table
