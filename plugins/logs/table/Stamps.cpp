#include "Stamps.h"

#include "Numbers.h"

#include <QLatin1String>

namespace simwright::table {
namespace {

using namespace std::chrono_literals;
using std::chrono::hours;
using std::chrono::minutes;
using std::chrono::seconds;

/// Reads text from left to right. A copy is a place to go back to.
class Cursor {
public:
    explicit Cursor(std::string_view text) : rest_(text) {}

    bool atEnd() const { return rest_.empty(); }

    /// The character taken, or 0.
    char takeOneOf(std::string_view characters)
    {
        for (const char character : characters) {
            if (rest_.starts_with(character)) {
                rest_.remove_prefix(1);
                return character;
            }
        }
        return 0;
    }

    bool takeWord(const char* word)
    {
        const QLatin1String wanted(word);
        const bool found =
            QLatin1String(rest_.data(), std::ssize(rest_)).startsWith(wanted, Qt::CaseInsensitive);
        if (found)
            rest_.remove_prefix(wanted.size());
        return found;
    }

    void skipSpaces()
    {
        while (takeOneOf(" ") || (rest_.starts_with('\xE2') && takeWord("\u202F"))) {
        }
    }

    void skipLetters()
    {
        while (atLetter())
            rest_.remove_prefix(1);
    }

    bool atLetter() const { return !rest_.empty() && isLetter(rest_.front()); }

    std::size_t digitsAhead() const { return std::ranges::find_if_not(rest_, isDigit) - rest_.begin(); }

    /// Takes up to `most` digits. -1 if there are fewer than `least`.
    int takeNumber(std::size_t least, std::size_t most)
    {
        int number = 0;
        std::size_t count = 0;
        for (; count < most && count < rest_.size() && isDigit(rest_[count]); ++count)
            number = number * 10 + (rest_[count] - '0');
        rest_.remove_prefix(count);
        return count >= least ? number : -1;
    }

    Time takeFraction()
    {
        Time fraction{};
        for (Time place = 100ms; !rest_.empty() && isDigit(rest_.front()); place /= 10)
            fraction += place * takeNumber(1, 1);
        return fraction;
    }

private:
    std::string_view rest_;
};

/// From 1, or -1.
int takeMonthName(Cursor& cursor)
{
    constexpr std::array names{"jan", "feb", "mar", "apr", "may", "jun",
                               "jul", "aug", "sep", "oct", "nov", "dec"};
    for (std::size_t month = 0; month < names.size() && cursor.atLetter(); ++month) {
        if (cursor.takeWord(names[month])) {
            cursor.skipLetters();
            return static_cast<int>(month) + 1;
        }
    }
    return -1;
}

bool takeDate(Cursor& cursor, Stamp& stamp)
{
    std::array<int, 3> date{};
    if (cursor.digitsAhead() == 8) {
        stamp.date = {cursor.takeNumber(4, 4), cursor.takeNumber(2, 2), cursor.takeNumber(2, 2)};
        stamp.order = DateOrder::YearMonthDay;
        return !cursor.atEnd();
    }
    const bool yearFirst = cursor.digitsAhead() == 4;
    std::optional<std::size_t> namedMonth;
    char mark = 0;
    for (std::size_t i = 0; i < date.size(); ++i) {
        if (i > 0 && !(mark = cursor.takeOneOf(namedMonth || i == 1 ? "-/., " : "-/.")))
            return false;
        cursor.skipSpaces();
        if (i < 2 && cursor.atLetter())
            namedMonth = i;
        stamp.endsInFullYear = i == 2 && !yearFirst && cursor.digitsAhead() == 4;
        const bool isFullYear = stamp.endsInFullYear || (i == 0 && yearFirst);
        const std::size_t least = i == 2 && !yearFirst ? 2 : 1;
        date[i] = namedMonth == i ? takeMonthName(cursor) : cursor.takeNumber(least, isFullYear ? 4 : 2);
        if (date[i] < 0)
            return false;
    }
    stamp.date = date;
    if (yearFirst)
        stamp.order = DateOrder::YearMonthDay;
    else if (namedMonth == 0U)
        stamp.order = DateOrder::MonthDayYear;
    else if (namedMonth || mark == '.')
        stamp.order = DateOrder::DayMonthYear;
    return true;
}

/// Applies AM or PM and a zone to `time`. False if anything else follows.
bool takeSuffixes(Cursor& cursor, Time& time)
{
    cursor.skipSpaces();
    if (!cursor.atEnd() && time < 13h) {
        if (cursor.takeWord("am"))
            time %= 12h;
        else if (cursor.takeWord("pm"))
            time = time % 12h + 12h;
        cursor.skipSpaces();
    }
    if (cursor.atLetter() && !cursor.takeWord("z") && !cursor.takeWord("utc") && !cursor.takeWord("gmt"))
        return false;
    if (const char sign = cursor.takeOneOf("+-")) {
        const int hour = cursor.takeNumber(1, 2);
        cursor.takeOneOf(":");
        const int minute = cursor.atEnd() ? 0 : cursor.takeNumber(2, 2);
        if (hour < 0 || hour > 14 || minute < 0 || minute > 59)
            return false;
        time -= (hours(hour) + minutes(minute)) * (sign == '+' ? 1 : -1);
    }
    return cursor.atEnd();
}

bool takeTimeOfDay(Cursor& cursor, Stamp& stamp)
{
    const bool compact = stamp.date && cursor.digitsAhead() == 6;
    int hour = cursor.takeNumber(1, stamp.date ? 2 : 3);
    if (hour < 0 || (!compact && !cursor.takeOneOf(":")))
        return false;
    int minute = cursor.takeNumber(1, 2);
    const bool hasSeconds = compact || cursor.takeOneOf(":");
    int second = hasSeconds ? cursor.takeNumber(1, 2) : 0;

    Time fraction{};
    if (const char mark = cursor.takeOneOf(".,:")) {
        // After a colon, "5" could be 5 ms or 500.
        if (cursor.digitsAhead() < (mark == ':' ? 3 : 1) || (stamp.date && !hasSeconds))
            return false;
        fraction = cursor.takeFraction();
        stamp.hasFraction = true;
        // Spreadsheets show a time with a fraction as mm:ss.0.
        if (!hasSeconds)
            second = std::exchange(minute, std::exchange(hour, 0));
    }
    if (minute < 0 || minute > 59 || second < 0 || second > 60 || (stamp.date && hour > 24))
        return false;
    stamp.timeOfDay = hours(hour) + minutes(minute) + seconds(second) + fraction;
    return takeSuffixes(cursor, *stamp.timeOfDay);
}

} // namespace

std::optional<Time> startOfDay(int year, int month, int day)
{
    if (year < 1900 || year > 2110 || month < 1 || month > 12 || day < 1 || day > 31)
        return std::nullopt;
    const auto date = std::chrono::year(year) / month / day;
    return date.ok() ? std::optional<Time>(std::chrono::sys_days(date).time_since_epoch()) : std::nullopt;
}

std::optional<Stamp> Stamp::parse(std::string_view text)
{
    Stamp stamp;
    Cursor cursor(text);
    if (!takeDate(cursor, stamp)) {
        stamp = {};
        cursor = Cursor(text);
    } else if (cursor.atEnd()) {
        return stamp;
    } else if (cursor.takeOneOf("T _-,")) {
        cursor.skipSpaces();
    } else {
        return std::nullopt;
    }
    return takeTimeOfDay(cursor, stamp) ? std::optional(stamp) : std::nullopt;
}

std::optional<Time> Stamp::time(DateOrder assumed) const
{
    if (!date)
        return timeOfDay;
    const auto [first, second, third] = *date;
    const auto fullYear = [](int year) { return year >= 100 ? year : year + (year < 70 ? 2000 : 1900); };
    std::optional<Time> day;
    switch (order.value_or(assumed)) {
    case DateOrder::DayMonthYear:
        day = startOfDay(fullYear(third), second, first);
        break;
    case DateOrder::MonthDayYear:
        day = startOfDay(fullYear(third), first, second);
        break;
    case DateOrder::YearMonthDay:
        day = endsInFullYear ? std::nullopt : startOfDay(fullYear(first), second, third);
        break;
    }
    return day ? std::optional(*day + timeOfDay.value_or(Time{})) : std::nullopt;
}

std::optional<Time> timeOfDateNumber(double number)
{
    constexpr double spreadsheetDayOf1970 = 25569;
    // A spreadsheet keeps about a microsecond of such a number, and shows milliseconds.
    if (number >= spreadsheetDayOf1970 && number < 70000)
        return std::chrono::milliseconds(std::llround((number - spreadsheetDayOf1970) * 86'400'000));
    if (!(number > 1e7 && number < 1e8) || number != std::trunc(number))
        return std::nullopt;
    const auto digits = static_cast<int>(number);
    return startOfDay(digits / 10000, digits / 100 % 100, digits % 100);
}

bool isClockSuffix(std::string_view word)
{
    if (word.empty() || !(isLetter(word.front()) || word.find(':') != std::string_view::npos))
        return false;
    Cursor cursor(word);
    Time time{};
    return takeSuffixes(cursor, time);
}

} // namespace simwright::table
