#pragma once

#include <simwright/Text.h>
#include <simwright/Units.h>

#include <fast_float/fast_float.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace simwright::table {

enum class DecimalMark : char { Point = '.', Comma = ',' };

/// The quick way, for a cell that holds a bare number with the expected mark.
inline std::optional<double> readBareNumber(std::string_view cell, DecimalMark mark)
{
    double number = 0;
    const char* const end = cell.data() + cell.size();
    const fast_float::parse_options options(fast_float::chars_format::general, static_cast<char>(mark));
    const auto result = fast_float::from_chars_advanced(cell.data(), end, number, options);
    return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

/// A number however it is spelled: "1.234,5", "−2", "0x1F", "12.5 cm".
struct Numeral {
    /// In the form that std::from_chars reads.
    std::string plain;
    double value = 0;
    QString unit;
    /// The decimal mark that the spelling proves.
    std::optional<DecimalMark> provenMark;
    /// The mark in "1,234", which may part decimals or thousands.
    std::optional<DecimalMark> doubtfulMark;
};

/// A doubtful mark parts decimals if it is `expected`, or if nothing is.
std::optional<Numeral> readNumeral(std::string_view cell, std::optional<DecimalMark> expected = {});

/// `cell` times 10 to the `power`, rounded once, with no digit lost to a double.
std::optional<std::int64_t> readFixedPoint(std::string_view cell, DecimalMark mark, int power);

/// The "range=" of "range=12" or the "R" of "R123", if a number follows it. Otherwise empty.
std::string_view labelOf(std::string_view cell);

inline std::string_view withoutLabel(std::string_view cell, std::string_view label)
{
    return !label.empty() && cell.starts_with(label) ? trimmed(cell.substr(label.size())) : cell;
}

/// 1 for "true" and 0 for "false", in any case.
std::optional<double> readTruth(std::string_view cell);

/// Whether the cell says that nothing was sent.
inline bool isAbsent(std::string_view cell)
{
    return cell.empty() || cell == "null" || cell == "NULL";
}

/// Whether text looks like a device's or spreadsheet's word for a failure: "E015", "timeout", "#N/A".
bool looksLikeErrorCode(std::string_view cell);

constexpr bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

constexpr bool isLetter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

} // namespace simwright::table
