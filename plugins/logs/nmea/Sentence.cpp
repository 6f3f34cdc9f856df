#include "Sentence.h"

#include <simwright/Text.h>

#include <charconv>
#include <numeric>

namespace simwright::nmea {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// -1 unless all of `text` is a number.
int wholeNumber(std::string_view text, int base = 10)
{
    int number = -1;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, number, base).ptr == end ? number : -1;
}

} // namespace

Sentence::Sentence(std::string_view line)
{
    const std::size_t start = line.find_first_of("$!");
    if (start == npos) {
        flaw_ = "not an NMEA sentence";
        return;
    }
    if (const std::size_t close = line.find(']'); line.starts_with('[') && close < start) {
        if (const auto seconds = parseNumber(line.substr(1, close - 1)); seconds && std::abs(*seconds) < 4e9)
            arrival_ = fromSeconds(*seconds);
    }
    const std::size_t star = line.find('*', start);
    hasChecksum_ = star != npos;
    const std::string_view body = line.substr(start + 1, hasChecksum_ ? star - start - 1 : npos);
    splitFields(body, ',', fields_);
    const auto isCode = [](char each) {
        return (each >= 'A' && each <= 'Z') || (each >= '0' && each <= '9');
    };
    const int sum = std::accumulate(body.begin(), body.end(), 0, std::bit_xor<>()) & 0xFF;
    if (text(0).size() < 4 || !std::ranges::all_of(text(0), isCode))
        flaw_ = "not an NMEA sentence";
    else if (hasChecksum_ && wholeNumber(line.substr(star + 1, 2), 16) != sum)
        flaw_ = "the checksum is wrong";
    else if (line.find('$', start + 1) != npos)
        flaw_ = "two sentences ran together";
}

std::string_view Sentence::type() const
{
    return text(0).size() == 5 && !text(0).starts_with('P') ? text(0).substr(2) : "";
}

double Sentence::number(std::size_t field) const
{
    const double value = parseNumber(text(field)).value_or(notSent);
    return isValue(value) ? value : notSent;
}

double Sentence::degrees(std::size_t field) const
{
    const std::string_view side = text(field + 1);
    const double packed = number(field);
    const double minutes = std::fmod(packed, 100);
    const double angle = std::floor(packed / 100) + minutes / 60;
    const double most = side == "N" || side == "S" ? 90 : (side == "E" || side == "W" ? 180 : -1);
    if (!(packed >= 0 && minutes <= 60 && angle <= most))
        return notSent;
    return side == "S" || side == "W" ? -angle : angle;
}

std::optional<Time> Sentence::timeOfDay() const
{
    const std::string_view kind = type();
    if (kind != "GGA" && kind != "RMC" && kind != "GNS" && kind != "ZDA" && kind != "GLL")
        return std::nullopt;
    const std::string_view clock = text(kind == "GLL" ? 5 : 1);
    if (std::min(clock.find('.'), clock.size()) != 6)
        return std::nullopt;
    const int hours = wholeNumber(clock.substr(0, 2));
    const int minutes = wholeNumber(clock.substr(2, 2));
    const double seconds = parseNumber(clock.substr(4)).value_or(-1);
    if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59 || !(seconds >= 0 && seconds < 61))
        return std::nullopt;
    return std::chrono::minutes(hours * 60 + minutes) + fromSeconds(seconds);
}

QDate Sentence::date() const
{
    constexpr int firstYear = 1980;
    if (type() == "ZDA") {
        const int year = wholeNumber(text(4));
        return year >= firstYear && year < 2100 ? QDate(year, wholeNumber(text(3)), wholeNumber(text(2)))
                                                : QDate();
    }
    // A receiver with no fix makes its date up.
    const int packed = type() == "RMC" && text(2) == "A" && text(9).size() == 6 ? wholeNumber(text(9)) : -1;
    return packed < 0 ? QDate()
                      : QDate(firstYear + (packed % 100 + 20) % 100, packed / 100 % 100, packed / 10000);
}

} // namespace simwright::nmea
