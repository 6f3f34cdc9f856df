#include "Clock.h"

#include "Names.h"

namespace simwright::table {
namespace {

using namespace std::chrono_literals;

/// The power of ten that turns a unit into nanoseconds, or seconds into them if the unit is longer.
int powerOf(Time unit)
{
    return unit >= 1s ? 9 : (unit == 1ms ? 6 : (unit == 1us ? 3 : 0));
}

double medianOf(std::vector<double> numbers)
{
    std::erase_if(numbers, std::not_fn(isValue));
    if (numbers.empty())
        return 0;
    const auto middle = numbers.begin() + std::ssize(numbers) / 2;
    std::ranges::nth_element(numbers, middle);
    return *middle;
}

double usualStepOf(const Column& column)
{
    std::vector<double> steps;
    for (std::size_t i = 1; i < column.head.size(); ++i) {
        if (column.head[i] != column.head[i - 1])
            steps.push_back(std::abs(column.head[i] - column.head[i - 1]));
    }
    return medianOf(steps);
}

std::optional<Time> statedUnitOf(const Column& column)
{
    if (isNamed(column.title, "hour hr hh"))
        return 1h;
    if (isNamed(column.title, "minute mm"))
        return 1min;
    return timeUnitOf(column.title);
}

/// For the part after the seconds: the coarsest unit in which it stays under one.
Time fractionUnitOf(const Column& column)
{
    double largest = 0;
    for (const double number : column.head)
        largest = isValue(number) ? std::max(largest, number) : largest;
    return largest < 1 ? 1s : (largest < 1e3 ? 1ms : (largest < 1e6 ? 1us : 1ns));
}

Time guessUnit(const Column& column, const Survey& survey, LogSink& sink)
{
    if (const std::optional<Time> unit = unixUnitOf(column))
        return *unit;
    const double typical = medianOf(column.head);
    if (std::abs(typical) > toSeconds(latestTime) || !column.title.unit.isEmpty()) {
        throw InputError(
            survey.file(), linePlace(survey.firstRow().line),
            QStringLiteral("the unit of '%1', with times near %2, is unknown. Set the option time_unit")
                .arg(column.name(), QString::number(typical, 'g', 15)));
    }
    if (column.isWhole && usualStepOf(column) >= 5) {
        sink.note(0, QStringLiteral(
                         "'%1' gives no unit and is read as seconds. If it is not, set the option time_unit")
                         .arg(column.name()));
    }
    return 1s;
}

} // namespace

bool holdsDateNumbers(const Column& column)
{
    const double typical = medianOf(column.head);
    if (column.hasStamps() || timeUnitOf(column.title) || !timeOfDateNumber(typical))
        return false;
    const QStringList words = column.title.words();
    if (words.contains("date") || words.contains("datetime") || words.contains("datum"))
        return true;
    // As seconds, these would be a log at many kilohertz that began half a day after its clock.
    const double step = usualStepOf(column);
    return typical > 40'000 && typical < 55'000 && step > 0 && step < 2e-4;
}

std::optional<Time> unixUnitOf(const Column& column)
{
    constexpr double startOf2000 = 946'684'800;
    const double typical = medianOf(column.head);
    for (const Time unit : std::initializer_list<Time>{1s, 1ms, 1us, 1ns}) {
        const double seconds = typical * toSeconds(unit);
        if (seconds >= startOf2000 && seconds < toSeconds(latestTime))
            return unit;
    }
    return std::nullopt;
}

Clock::Role Clock::roleOf(const Column& column, bool isFirst, const Options& options)
{
    if (column.hasStamps())
        return 2 * column.dates > column.timesOfDay ? Role::Date : Role::TimeOfDay;
    if (isNamed(column.title, "year yr yyyy"))
        return Role::Year;
    if (isNamed(column.title, "month mon"))
        return Role::Month;
    if (!isFirst && isNamed(column.title, "day dd"))
        return Role::Day;
    return isFirst && !options.timeUnit && holdsDateNumbers(column) ? Role::DateNumber : Role::Count;
}

Clock::Clock(const std::vector<const Column*>& columns, const Survey& survey, const Options& options,
             LogSink& sink)
{
    bool hasSeconds = false;
    ticksInSeconds_ = true;
    for (const Column* column : columns) {
        Part part{column->index, roleOf(*column, parts_.empty(), options), survey.styleOf(*column),
                  column->label};
        if (part.role == Role::Date && !column->datesByOrder.empty())
            dateOrder_ = survey.orderOf(*column);
        if (part.role == Role::DateNumber)
            sink.note(0, QStringLiteral("the numbers in '%1' are read as dates").arg(column->name()));
        if (part.role == Role::Count) {
            const std::optional<Time> given = column == columns.back() ? options.timeUnit : std::nullopt;
            if (const std::optional<Time> known = given ? given : statedUnitOf(*column))
                part.unit = *known;
            else
                part.unit = hasSeconds ? fractionUnitOf(*column) : guessUnit(*column, survey, sink);
            ticksInSeconds_ = ticksInSeconds_ && part.unit >= 1s;
        }
        hasSeconds = hasSeconds || part.unit == 1s || column->timesOfDay > 0;
        ticksInSeconds_ = ticksInSeconds_ && column->isWhole;
        parts_.push_back(std::move(part));
    }
    ticksInSeconds_ = ticksInSeconds_ && hasSeconds;
    if (parts_.size() == 1 && parts_[0].role == Role::Count && parts_[0].unit <= 1s)
        plainPower_ = powerOf(parts_[0].unit);
    const bool hasDate = std::ranges::count(parts_, Role::Date, &Part::role) > 0;
    isTimeOfDay_ =
        !hasDate && (parts_[0].role == Role::TimeOfDay || (parts_[0].unit == 1h && parts_.size() > 1));
}

std::vector<std::size_t> Clock::columns() const
{
    std::vector<std::size_t> columns;
    std::ranges::transform(parts_, std::back_inserter(columns), &Part::column);
    return columns;
}

std::optional<Time> Clock::unit() const
{
    const bool matters = !isRate() && parts_.back().role == Role::Count && parts_[0].role != Role::DateNumber;
    return matters ? std::optional(parts_.back().unit) : std::nullopt;
}

std::optional<Time> Clock::timeOfRow(std::int64_t index) const
{
    const double seconds = static_cast<double>(index) / rateHz_;
    return seconds < toSeconds(latestTime) ? std::optional(fromSeconds(seconds)) : std::nullopt;
}

std::optional<Time> Clock::readCount(const Part& part, std::string_view cell, qint64 line)
{
    const auto scaled = [](std::string_view text, DecimalMark mark, Time unit) -> std::optional<Time> {
        const std::int64_t factor = unit > 1s ? unit / 1s : 1;
        const std::optional<std::int64_t> count = readFixedPoint(text, mark, powerOf(unit));
        if (!count || (factor > 1 && std::abs(*count) > latestTime.count() / factor))
            return std::nullopt;
        return Time(*count * factor);
    };
    if (const std::optional<Time> time = scaled(cell, part.style.mark, part.unit))
        return time;
    const std::optional<Numeral> numeral = part.style.read(cell, line);
    if (!numeral)
        return std::nullopt;
    const std::optional<Time> unit = numeral->unit.isEmpty() ? part.unit : durationOf(numeral->unit);
    return unit ? scaled(numeral->plain, DecimalMark::Point, *unit) : std::nullopt;
}

std::optional<Time> Clock::readPart(const Part& part, std::string_view cell, qint64 line) const
{
    if (part.role == Role::Count)
        return readCount(part, withoutLabel(cell, part.label), line);
    if (part.role == Role::DateNumber)
        return timeOfDateNumber(readBareNumber(cell, part.style.mark).value_or(0));
    const std::optional<Stamp> stamp = Stamp::parse(cell);
    if (!stamp || stamp->date.has_value() != (part.role == Role::Date))
        return std::nullopt;
    return stamp->time(dateOrder_.value_or(DateOrder::DayMonthYear));
}

std::optional<Time> Clock::readParts(const Cells& cells, qint64 line) const
{
    Time sum{};
    std::optional<std::array<int, 3>> calendar;
    for (const Part& part : parts_) {
        if (part.role == Role::Year || part.role == Role::Month || part.role == Role::Day) {
            const double number = readBareNumber(cells[part.column], part.style.mark).value_or(0);
            calendar = calendar.value_or(std::array{0, 1, 1});
            (*calendar)[static_cast<int>(part.role) - static_cast<int>(Role::Year)] =
                std::abs(number) < 1e4 ? static_cast<int>(number) : 0;
            continue;
        }
        const std::optional<Time> time = readPart(part, cells[part.column], line);
        if (!time || abs(*time) > latestTime || abs(sum += *time) > latestTime)
            return std::nullopt;
    }
    if (!calendar)
        return sum;
    const auto [year, month, day] = *calendar;
    const std::optional<Time> start = startOfDay(year > 0 && year < 70 ? year + 2000 : year, month, day);
    return start && abs(*start + sum) <= latestTime ? std::optional(*start + sum) : std::nullopt;
}

} // namespace simwright::table
