#include "ClockSearch.h"

#include "Names.h"

namespace simwright::table {
namespace {

using namespace std::chrono_literals;

/// The columns of one clock, the coarsest first.
using Group = std::vector<const Column*>;

/// Whether the numbers go up as a clock's do, a few rows out of order aside.
bool rises(const Column& column)
{
    std::size_t ups = 0;
    std::size_t downs = 0;
    std::size_t levels = 0;
    double last = notSent;
    for (const double number : column.head) {
        ups += number > last;
        downs += number < last;
        levels += number == last;
        last = isValue(number) ? number : last;
    }
    return ups > 0 && 3 * downs <= ups && (downs == 0 || levels <= 4 * ups || 20 * downs <= ups);
}

bool isDateOnly(const Column& column)
{
    return column.hasStamps() ? 2 * column.timesOfDay < column.dates
                              : column.isWhole && holdsDateNumbers(column);
}

/// Whether `fraction` holds the part of the time that the whole seconds in `seconds` leave out.
bool isFractionOf(const Column& fraction, const Column& seconds)
{
    if (!seconds.isWhole || !fraction.isWhole || fraction.numbers == 0 ||
        timeUnitOf(seconds.title).value_or(1s) != 1s)
        return false;
    const bool unnamed = fraction.fullTitle.isEmpty();
    const std::optional<Time> unit = unnamed ? 1ns : timeUnitOf(fraction.title);
    if (!unit || *unit >= 1s || (!unnamed && timeHint(fraction.title) != TimeHint::Strong))
        return false;

    std::size_t ups = 0;
    std::size_t downs = 0;
    std::size_t wraps = 0;
    double largest = 0;
    for (std::size_t i = 0; i < std::min(fraction.head.size(), seconds.head.size()); ++i) {
        if (fraction.head[i] < 0 || fraction.head[i] >= static_cast<double>(1s / *unit))
            return false;
        largest = std::max(largest, fraction.head[i]);
        if (i > 0 && seconds.head[i] == seconds.head[i - 1])
            ++(fraction.head[i] > fraction.head[i - 1] ? ups : downs);
        else if (i > 0)
            wraps += fraction.head[i] < fraction.head[i - 1];
    }
    // A column called "us" may as well come from an ultrasonic sensor.
    if (unnamed || (isNamed(fraction.title, "us") && !timeUnitOf(seconds.title)))
        return ups > 10 * downs && wraps > 0 && largest >= 1e5;
    return true;
}

class ClockSearch {
public:
    explicit ClockSearch(const Survey& survey) : columns_(survey.columns())
    {
        for (const Column& column : columns_)
            hints_.push_back(column.numbers > 0 || column.hasStamps() ? timeHint(column.title)
                                                                      : TimeHint::None);
    }

    std::vector<Group> find() const
    {
        if (Group calendar = calendarColumns(); !calendar.empty())
            return {withFraction(std::move(calendar))};
        const Column& best =
            *std::ranges::max_element(columns_, {}, [&](const Column& each) { return rank(each); });
        if (rank(best) == 0)
            return {};
        std::vector<Group> groups{groupAround(best)};
        const auto lastOf = [](const Group& group) {
            return std::ranges::max(group, {}, &Column::index)->index;
        };
        for (const Column& column : columns_) {
            if (column.index > lastOf(groups.back()) + 1 && isSibling(column, best)) {
                if (Group group = groupAround(column);
                    std::ranges::min(group)->index > lastOf(groups.back()) + 1)
                    groups.push_back(std::move(group));
            }
        }
        return groups;
    }

    /// Whether the choice rests on little more than rising numbers.
    bool isGuess(const Column& column) const
    {
        if (column.hasStamps() || hints_[column.index] == TimeHint::Strong)
            return false;
        return !column.fullTitle.isEmpty() || (column.isWhole && !unixUnitOf(column));
    }

private:
    /// How much a column looks like the table's clock. 0: not at all.
    int rank(const Column& column) const
    {
        const TimeHint hint = hints_[column.index];
        if (column.hasStamps())
            return isDateOnly(column) ? 4 : (hint == TimeHint::Strong ? 8 : 6);
        if (hint == TimeHint::Strong) {
            if (isDateOnly(column))
                return 4;
            for (const Column* neighbour : neighboursOf(column)) {
                if (hints_[neighbour->index] == TimeHint::Strong && isFractionOf(column, *neighbour))
                    return 0;
            }
            if (rises(column) || column.numbers == 1)
                return 8;
            // These may be temperatures or ultrasonic ranges.
            const bool isDoubtful =
                column.fullTitle == "T" || isNumbered(column.title) || isNamed(column.title, "us");
            return isDoubtful ? 0 : 5;
        }
        if (hint == TimeHint::Weak)
            return unixUnitOf(column) ? 5 : (rises(column) ? 3 : 0);
        if (columns_.size() == 1)
            return 0;
        if (unixUnitOf(column) && (rises(column) || (column.index == 0 && column.fullTitle.isEmpty())))
            return 2;
        if (!column.fullTitle.isEmpty())
            return 0;
        const auto hasNumbers = [](const Column& each) { return each.numbers > 0; };
        return &column == &*std::ranges::find_if(columns_, hasNumbers) &&
               (rises(column) || column.numbers == 1);
    }

    /// Whether `column` is to its signal what `clock` is to the first: time and time, t1 and t2.
    bool isSibling(const Column& column, const Column& clock) const
    {
        const TimeHint hint = hints_[column.index];
        if (hint == TimeHint::None)
            return false;
        const QStringList words = column.title.words();
        const bool runsOn = column.hasStamps() || rises(column);
        if (words == clock.title.words())
            return runsOn || column.numbers == 1 || column.fullTitle == clock.fullTitle;
        if (column.index + 1 == columns_.size() || !runsOn)
            return false;
        const QStringList next = columns_[column.index + 1].title.words();
        const bool namesNext =
            std::ranges::all_of(next, [&](const QString& word) { return words.contains(word); });
        return hint == TimeHint::Weak && (hints_[clock.index] == TimeHint::Weak || namesNext);
    }

    Group neighboursOf(const Column& column) const
    {
        Group neighbours;
        for (const std::size_t index : {column.index + 1, column.index - 1}) {
            if (index < columns_.size())
                neighbours.push_back(&columns_[index]);
        }
        return neighbours;
    }

    Group groupAround(const Column& column) const
    {
        if (column.hasStamps() && 2 * column.dates < column.timesOfDay) {
            // The nearest date, and of two the one on the left.
            const Column* date = nullptr;
            for (const Column& each : columns_) {
                if ((each.index <= column.index + 1 || !date) && isDateOnly(each) &&
                    !(date && date->index + 1 == column.index))
                    date = &each;
            }
            if (date)
                return withFraction({date, &column});
        }
        return withFraction({&column});
    }

    Group withFraction(Group group) const
    {
        for (const Column* neighbour : neighboursOf(*group.back())) {
            const bool mayFollow = !neighbour->fullTitle.isEmpty() || neighbour->index > group.back()->index;
            if (mayFollow && isFractionOf(*neighbour, *group.back())) {
                group.push_back(neighbour);
                break;
            }
        }
        return group;
    }

    /// Hour, minute and second in a column each, after year, month and day or a date if the table has them.
    Group calendarColumns() const
    {
        const auto named = [&](std::initializer_list<const char*> parts) {
            Group group;
            for (const char* names : parts) {
                const auto matches = [&](const Column& each) {
                    return each.numbers > 0 && isNamed(each.title, names);
                };
                const auto found = std::ranges::find_if(columns_, matches);
                if (found == columns_.end())
                    return Group();
                group.push_back(&*found);
            }
            return group;
        };
        const Group time = named({"hour hours hr hh", "minute minutes min mm", "second seconds sec ss"});
        if (time.empty())
            return {};
        Group group = named({"year yr yyyy", "month mon", "day dd"});
        if (const auto date = std::ranges::find_if(columns_, isDateOnly);
            group.empty() && date != columns_.end())
            group.push_back(&*date);
        group.insert(group.end(), time.begin(), time.end());
        return group;
    }

    const std::vector<Column>& columns_;
    std::vector<TimeHint> hints_;
};

std::vector<Group> namedGroups(const QString& text, const Survey& survey, const Options& options)
{
    if (const Column* column = survey.find(text))
        return {{column}};
    std::vector<Group> groups;
    for (const QString& clock : text.split(',')) {
        Group& group = groups.emplace_back();
        for (const QString& part : clock.split('+'))
            group.push_back(&survey.require(part, options.settings, "time"));
    }
    std::ranges::sort(groups, {}, [](const Group& group) { return group.front()->index; });
    return groups;
}

} // namespace

std::vector<Clock> findClocks(const Survey& survey, const Options& options, LogSink& sink)
{
    const QString named = options.settings.text("time").trimmed();
    if (options.rateHz && !named.isEmpty())
        throw InputError(
            options.settings.problem("rate_hz", "give either a rate or the option time, not both"));
    if (options.rateHz)
        return {Clock(*options.rateHz)};

    const ClockSearch search(survey);
    const std::vector<Group> groups = named.isEmpty() ? search.find() : namedGroups(named, survey, options);
    if (groups.empty()) {
        throw InputError(
            survey.file(), linePlace(survey.firstRow().line),
            QStringLiteral("no column holds the time (the first is '%1', which starts with '%2'). Set "
                           "the option time to a column, or rate_hz to the rows a second")
                .arg(survey.columns().front().name(), survey.firstRow().text));
    }
    for (const Group& group : groups) {
        const Column& first = *group.front();
        if (named.isEmpty() && group.size() == 1 && search.isGuess(first))
            sink.note(
                0, QStringLiteral("'%1' is taken as the time because it rises. If it is not, set the option "
                                  "time or rate_hz")
                       .arg(first.name()));
    }
    std::vector<Clock> clocks;
    for (const Group& group : groups)
        clocks.emplace_back(group, survey, options, sink);
    return clocks;
}

} // namespace simwright::table
