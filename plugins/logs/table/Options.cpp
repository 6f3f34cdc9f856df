#include "Options.h"

namespace simwright::table {
namespace {

using namespace std::chrono_literals;

template <class Value>
using Choices = std::vector<std::pair<QString, Value>>;

const Choices<char> delimiters{
    {"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"bar", '|'}};
const Choices<DecimalMark> marks{{"point", DecimalMark::Point}, {"comma", DecimalMark::Comma}};
const Choices<Time> timeUnits{{"s", 1s}, {"ms", 1ms}, {"us", 1us}, {"ns", 1ns}, {"min", 1min}, {"h", 1h}};
const Choices<DateOrder> orders{
    {"dmy", DateOrder::DayMonthYear}, {"mdy", DateOrder::MonthDayYear}, {"ymd", DateOrder::YearMonthDay}};

template <class Value>
Property autoChoice(const QString& key, const Choices<Value>& choices, const QString& help)
{
    QStringList names{"auto"};
    for (const auto& choice : choices)
        names.append(choice.first);
    return prop::choice(key, names, help);
}

template <class Value>
std::optional<Value> valueOf(const Choices<Value>& choices, const QString& name)
{
    const auto found = std::ranges::find(choices, name, &std::pair<QString, Value>::first);
    return found == choices.end() ? std::nullopt : std::optional(found->second);
}

template <class Value>
QString nameOf(const Choices<Value>& choices, Value value)
{
    const auto found = std::ranges::find(choices, value, &std::pair<QString, Value>::second);
    return found == choices.end() ? QStringLiteral("auto") : found->first;
}

/// The settings that turn a cell into a reading, for all value columns or for one.
Schema withConversion(Schema schema)
{
    schema.insert(
        schema.end(),
        {prop::text("no_return", "",
                    "Values or words that mean the sensor measured nothing, such as: 0, -1, 8190..8191."),
         prop::number("scale", 1, "", "Multiplies each value."),
         prop::number("offset", 0, "", "Is added to each value after the scale."),
         prop::text("codes", "",
                    "The readings that codes stand for, such as: 0=10, 1..62=25..635, 63=no_return, OPEN=1. "
                    "They are not scaled.")});
    return schema;
}

} // namespace

Schema optionSchema()
{
    Schema column = withConversion({
        prop::text("column", "", "The column's name, or its number from 1."),
        prop::text("name", "", "A new name for its channel."),
        prop::text("unit", "", "Its unit, in place of the one in the file."),
    });
    column.push_back(prop::flag("skip", false, "Leaves the column out."));

    Schema schema = withConversion({
        autoChoice("delimiter", delimiters,
                   "What parts the columns. Space means any run of spaces and tabs."),
        autoChoice("decimal", marks,
                   "The decimal mark. It settles whether 1,234 is near one or over a thousand.")
            .labelled("Decimal mark"),
        prop::integer("header_line", -1, "The line that names the columns. 0: there is none. -1: find it.")
            .atLeast(-1),
        prop::text(
            "time", "",
            "The time column's name, or its number from 1. Join the parts of one time with + "
            "(date+time, sec+usec), and list a time column for each signal with commas. Empty: find it.")
            .labelled("Time column"),
        autoChoice("time_unit", timeUnits,
                   "The unit of a time column of numbers, or of the last of its parts."),
        autoChoice("date_order", orders, "The order of day, month and year in a date such as 03/04/2026."),
        prop::number("rate_hz", 0, "Hz",
                     "Rows a second, for a log with no time column. 0: use the time column.")
            .within(0, 1e9),
        prop::choice("clock_resets", {"continue", "sort"},
                     "When the clock starts again, as after a reboot: continue after the last time, or keep "
                     "the times as they are and sort the rows."),
        prop::text("name_column", "",
                   "In a log with a row for each reading, the column that names the sensor. none: there is "
                   "no such column. Empty: find it."),
        prop::text("value", "", "Reads only this column: its name, or its number from 1. Empty: read all.")
            .labelled("Value column"),
        prop::text("unit", "", "The unit of the value columns that give none, such as mm."),
    });
    schema.push_back(prop::flag("skip_glued", true,
                                "Skips a line where two readings ran together, as in 13281328 among 1328s."));
    schema.push_back(prop::text(
        "sheet", "", "In a workbook, the sheet's name or its number from 1. Empty: the first with numbers."));
    schema.push_back(prop::table("columns", std::move(column),
                                 "Settings for single columns, in place of those for all value columns."));
    return schema;
}

Options::Options(const Settings& values)
    : settings(values),
      delimiter(valueOf(delimiters, values.text("delimiter"))),
      decimal(valueOf(marks, values.text("decimal"))),
      timeUnit(valueOf(timeUnits, values.text("time_unit"))),
      dateOrder(valueOf(orders, values.text("date_order")))
{
    if (const qint64 line = values.integer("header_line"); line >= 0)
        headerLine = line;
    if (const double rate = values.number("rate_hz"); rate > 0)
        rateHz = rate;
}

QString choiceFor(char delimiter)
{
    return nameOf(delimiters, delimiter);
}

QString choiceFor(DecimalMark mark)
{
    return nameOf(marks, mark);
}

QString choiceFor(DateOrder order)
{
    return nameOf(orders, order);
}

QString choiceFor(Time unit)
{
    return nameOf(timeUnits, unit);
}

} // namespace simwright::table
