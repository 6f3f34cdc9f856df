#pragma once

#include <simwright/ColumnTitle.h>
#include <simwright/Time.h>

#include <optional>

// What the words of a header say about a column.
namespace simwright::table {

enum class TimeHint {
    None,
    /// "echo_time" or "left_t": a clock only if its values behave like one.
    Weak,
    /// "t", "timestamp", "time_ms", "millis".
    Strong,
};

TimeHint timeHint(const ColumnTitle& title);

/// The length of a unit of time, such as "ms".
std::optional<Time> durationOf(const QString& unit);

/// The unit of time in a title's unit, or among its words.
std::optional<Time> timeUnitOf(const ColumnTitle& title);

/// Whether the name holds a digit.
bool isNumbered(const ColumnTitle& title);

/// Whether the name is one of the space-separated `names`, whatever its case and punctuation.
bool isNamed(const ColumnTitle& title, const char* names);

/// Whether a header cell holds nothing but a unit: "cm", "[lux]", "hh:mm:ss".
bool isBareUnit(const QString& text);

} // namespace simwright::table
