#include "Numbers.h"

#include <simwright/Text.h>

#include <QRegularExpression>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <vector>

namespace simwright::table {
namespace {

bool take(std::string_view& text, std::string_view prefix)
{
    const bool found = text.starts_with(prefix);
    if (found)
        text.remove_prefix(prefix.size());
    return found;
}

std::string_view takeDigits(std::string_view& text)
{
    const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, isDigit) - text.begin());
    text.remove_prefix(digits.size());
    return digits;
}

/// Takes a mark that has digits after it. Those that only ever part thousands come back as an apostrophe.
std::optional<char> takeMark(std::string_view& text)
{
    for (const std::string_view mark : {".", ",", "'", "\u2019", "\u00A0", "\u202F"}) {
        if (text.size() > mark.size() && isDigit(text[mark.size()]) && take(text, mark))
            return mark == "." || mark == "," ? mark.front() : '\'';
    }
    return std::nullopt;
}

std::string_view takeExponent(std::string_view& text)
{
    std::string_view rest = text;
    if (!take(rest, "e") && !take(rest, "E"))
        return {};
    if (!take(rest, "-"))
        take(rest, "+");
    if (takeDigits(rest).empty())
        return {};
    const std::string_view exponent = text.substr(0, text.size() - rest.size());
    text = rest;
    return exponent;
}

std::optional<Numeral> readHexadecimal(std::string_view digits)
{
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    if (error != std::errc() || end != digits.data() + digits.size())
        return std::nullopt;
    return Numeral{std::to_string(number), static_cast<double>(number)};
}

/// Runs of digits and the marks between them.
struct DigitGroups {
    std::vector<std::string_view> digits;
    std::string marks;

    bool areThousands(std::size_t count) const
    {
        const auto hasThree = [](std::string_view group) { return group.size() == 3; };
        return !digits[0].empty() && digits[0].size() <= 3 && digits[0][0] != '0' &&
               std::all_of(digits.begin() + 1, digits.begin() + 1 + count, hasThree) &&
               marks.find_first_not_of(marks[0]) >= count;
    }
};

/// Decides what each mark means, and appends the digits to `numeral`. False if they form no number.
bool joinGroups(const DigitGroups& groups, bool hasExponent, std::optional<DecimalMark> expected,
                Numeral& numeral)
{
    const std::string& marks = groups.marks;
    bool hasDecimals = !marks.empty() && marks.back() != '\'' && marks.find(marks.back()) + 1 == marks.size();
    if (hasDecimals && marks.size() == 1 && !hasExponent && groups.areThousands(1)) {
        numeral.doubtfulMark = static_cast<DecimalMark>(marks.back());
        hasDecimals = !expected || expected == numeral.doubtfulMark;
    } else if (hasDecimals) {
        numeral.provenMark = static_cast<DecimalMark>(marks.back());
    } else if (!marks.empty() && marks.back() != '\'') {
        numeral.provenMark = marks.back() == '.' ? DecimalMark::Comma : DecimalMark::Point;
    }
    const std::size_t thousandsMarks = marks.size() - hasDecimals;
    if (thousandsMarks > 0 && !groups.areThousands(thousandsMarks))
        return false;
    for (std::size_t i = 0; i < groups.digits.size(); ++i) {
        if (i > thousandsMarks)
            numeral.plain += '.';
        numeral.plain += groups.digits[i];
    }
    return true;
}

} // namespace

std::optional<double> readBareNumber(std::string_view cell, DecimalMark mark)
{
    double number = 0;
    const char* const end = cell.data() + cell.size();
    const fast_float::parse_options options(fast_float::chars_format::general, static_cast<char>(mark));
    const auto result = fast_float::from_chars_advanced(cell.data(), end, number, options);
    return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

std::optional<Numeral> readNumeral(std::string_view cell, std::optional<DecimalMark> expected)
{
    if (take(cell, "0x"))
        return readHexadecimal(cell);
    Numeral numeral;
    if (take(cell, "-") || take(cell, "\u2212"))
        numeral.plain = "-";
    else
        take(cell, "+");
    if (cell.empty())
        return std::nullopt;

    if (isLetter(cell.front())) {
        numeral.plain += cell; // nan or inf
    } else {
        DigitGroups groups{{takeDigits(cell)}};
        while (const std::optional<char> mark = takeMark(cell)) {
            groups.marks += *mark;
            groups.digits.push_back(takeDigits(cell));
        }
        if (groups.marks.empty())
            take(cell, ".");
        const std::string_view exponent = takeExponent(cell);
        if (!joinGroups(groups, !exponent.empty(), expected, numeral))
            return std::nullopt;
        numeral.plain += exponent;
        numeral.unit = fieldText(trimmed(cell));
    }
    const std::optional<double> value = readBareNumber(numeral.plain, DecimalMark::Point);
    if (!value || (!numeral.unit.isEmpty() && !findUnit(numeral.unit)))
        return std::nullopt;
    numeral.value = *value;
    return numeral;
}

std::optional<std::int64_t> readFixedPoint(std::string_view cell, DecimalMark mark, int power)
{
    const bool negative = take(cell, "-");
    const std::string_view whole = takeDigits(cell);
    std::string_view decimals;
    if (cell.starts_with(static_cast<char>(mark))) {
        cell.remove_prefix(1);
        decimals = takeDigits(cell);
    }
    if (whole.empty() && decimals.empty())
        return std::nullopt;
    if (!cell.empty()) {
        const std::string_view text = takeExponent(cell);
        const std::optional<double> exponent = cell.empty() ? parseNumber(text.substr(1)) : std::nullopt;
        if (!exponent || std::abs(*exponent) > 400)
            return std::nullopt;
        power += static_cast<int>(*exponent);
    }

    const auto digit = [&](std::size_t index) {
        if (index < whole.size())
            return whole[index] - '0';
        return index - whole.size() < decimals.size() ? decimals[index - whole.size()] - '0' : 0;
    };
    const std::int64_t kept = std::ssize(whole) + power;
    std::int64_t number = 0;
    for (std::int64_t index = 0; index < kept; ++index) {
        if (number >= std::numeric_limits<std::int64_t>::max() / 10)
            return std::nullopt;
        number = number * 10 + digit(index);
    }
    number += kept >= 0 && digit(kept) >= 5;
    return negative ? -number : number;
}

std::string_view labelOf(std::string_view cell)
{
    if (cell.empty() || !isLetter(cell.front()))
        return {};
    // MaxBotix rangers send an R and three or four digits.
    if (cell.front() == 'R' && cell.size() >= 4 && std::ranges::all_of(cell.substr(1), isDigit))
        return cell.substr(0, 1);
    const std::size_t end = cell.find_first_of(":=");
    if (end == std::string_view::npos || !readNumeral(trimmed(cell.substr(end + 1))))
        return {};
    return cell.substr(0, end + 1);
}

std::optional<double> readTruth(std::string_view cell)
{
    const QLatin1String text(cell.data(), std::ssize(cell));
    if (text.compare(QLatin1String("true"), Qt::CaseInsensitive) == 0)
        return 1;
    if (text.compare(QLatin1String("false"), Qt::CaseInsensitive) == 0)
        return 0;
    return std::nullopt;
}

bool looksLikeErrorCode(std::string_view cell)
{
    static const QRegularExpression code(
        R"(^(#\S+|[-?*]+|e-?\d+|(err(or)?|fail(ed)?|fault)[ :=_-]*\d*|n/?a|none|invalid|ovf|overflow)"
        R"(|time ?out|out.of.range|oor|no.(echo|return|signal|data|target))$)",
        QRegularExpression::CaseInsensitiveOption);
    return code.match(fieldText(cell)).hasMatch();
}

} // namespace simwright::table
