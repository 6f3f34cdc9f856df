#include "Names.h"

#include <simwright/Units.h>

#include <QRegularExpression>

namespace simwright::table {

TimeHint timeHint(const ColumnTitle& title)
{
    static const QStringList timeWords =
        QStringLiteral(
            "t ts time times timestamp stamp datetime date epoch unix unixtime utc elapsed uptime "
            "clock zeit uhrzeit zeitstempel datum temps heure tiempo hora fecha tempo tid tijd aika")
            .split(' ');
    static const QStringList qualifiers =
        QStringLiteral("header field system sys local host pc gps rtc ros log sim abs absolute rel relative "
                       "sample iso tv of day since boot start and")
            .split(' ');

    // "T (°C)" is a temperature.
    if (const std::optional<Unit> unit = findUnit(title.unit); unit && unit->quantity != Quantity::Duration)
        return TimeHint::None;
    if (title.unit == "C" || title.unit == "F")
        return TimeHint::None;
    // Nor does the T of a stamp name a time.
    if (isNumbered(title) && title.name.contains(':'))
        return TimeHint::None;
    bool named = false;
    bool namesUnit = false;
    bool qualified = true;
    for (const QString& word : title.words()) {
        if (timeWords.contains(word))
            named = true;
        else if (word != "min" && word != "h" && durationOf(word))
            namesUnit = true;
        else if (!qualifiers.contains(word))
            qualified = false;
    }
    // "s" is a time, but "s1" is a sensor.
    if (qualified && (named || (namesUnit && !isNumbered(title))))
        return TimeHint::Strong;
    return named || durationOf(title.unit) ? TimeHint::Weak : TimeHint::None;
}

std::optional<Time> durationOf(const QString& unit)
{
    for (const QString& spelling : {unit, unit.chopped(unit.size() > 3 && unit.endsWith('s')), unit + 's'}) {
        const std::optional<Unit> found = findUnit(spelling);
        if (found && found->quantity == Quantity::Duration)
            return fromSeconds(found->factor);
        if (unit.size() <= 3)
            break;
    }
    return std::nullopt;
}

std::optional<Time> timeUnitOf(const ColumnTitle& title)
{
    if (const std::optional<Time> unit = durationOf(title.unit))
        return unit;
    const QStringList words = title.words();
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        // In "us_time" and "us1", the letters name a sensor.
        const bool mayBeUnit = word->size() > 2 || (word == words.rbegin() && !isNumbered(title));
        if (const std::optional<Time> unit = mayBeUnit ? durationOf(*word) : std::nullopt)
            return unit;
    }
    return std::nullopt;
}

bool isNumbered(const ColumnTitle& title)
{
    return std::ranges::any_of(title.name, [](QChar character) { return character.isDigit(); });
}

bool isNamed(const ColumnTitle& title, const char* names)
{
    return QString::fromLatin1(names).split(' ').contains(title.words().join(QString()));
}

bool isBareUnit(const QString& text)
{
    static const QRegularExpression spelled(
        R"(^(\(.*\)|\[.*\]|-|unit|units|counts?|[hHmMsSdDyY]{2,4}[-:./].*)$)");
    return findUnit(text) || spelled.match(text).hasMatch();
}

} // namespace simwright::table
