#pragma once

#include <simwright/Text.h>
#include <simwright/Units.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace simwright::table {

constexpr bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

constexpr bool isLetter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

enum class DecimalMark : char { Point = '.', Comma = ',' };

/// A number such as -12.50, as most cells hold: -1250 with 2 decimals. Knowing no other form, it reads
/// several times as fast as a general parser.
struct ShortDecimal {
    static constexpr int mostDigits = 15;
    /// All are exact as doubles.
    static constexpr std::array<std::int64_t, mostDigits + 1> powersOfTen = [] {
        std::array<std::int64_t, mostDigits + 1> powers{1};
        for (std::size_t i = 1; i < powers.size(); ++i)
            powers[i] = 10 * powers[i - 1];
        return powers;
    }();

    std::int64_t digits = 0;
    int decimals = 0;

    /// False if the cell has any other form.
    bool read(std::string_view cell, DecimalMark mark)
    {
        const bool negative = !cell.empty() && cell.front() == '-';
        const char* at = cell.data() + negative;
        const char* const end = cell.data() + cell.size();
        if (at == end || end - at > mostDigits)
            return false;
        std::int64_t number = 0;
        for (; at != end && isDigit(*at); ++at)
            number = 10 * number + (*at - '0');
        at += end - at > 1 && *at == static_cast<char>(mark);
        decimals = static_cast<int>(end - at);
        for (; at != end && isDigit(*at); ++at)
            number = 10 * number + (*at - '0');
        digits = number * (1 - 2 * negative); // No branch, which noisy signs would defeat.
        return at == end;
    }

    /// Correctly rounded, since both operands are exact.
    double value() const { return static_cast<double>(digits) / static_cast<double>(powersOfTen[decimals]); }
};

/// For a cell that holds nothing but a number with the expected mark.
std::optional<double> readBareNumber(std::string_view cell, DecimalMark mark);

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

} // namespace simwright::table
