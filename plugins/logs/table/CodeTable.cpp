#include "CodeTable.h"

#include "Numbers.h"

#include <simwright/Channel.h>
#include <simwright/Text.h>

#include <QRegularExpression>

namespace simwright::table {
namespace {

/// "3" or "1..62".
std::optional<std::pair<double, double>> readEnds(const QString& text)
{
    const QStringList ends = text.split("..");
    const std::optional<Numeral> first = readNumeral(ends.first().trimmed().toStdString());
    const std::optional<Numeral> last = readNumeral(ends.last().trimmed().toStdString());
    if (ends.size() > 2 || !first || !last || !isValue(first->value + last->value))
        return std::nullopt;
    return std::pair(first->value, last->value);
}

} // namespace

bool CodeTable::add(const QString& code, const QString& reading)
{
    const auto codes = readEnds(code);
    const auto readings = reading == "no_return" ? std::pair(noReturn, noReturn) : readEnds(reading);
    if (!readings || code.isEmpty())
        return false;
    const auto [low, high] = *readings;
    if (!codes) {
        words_.insert(code.toLower(), low);
        return low == high && !code.contains("..");
    }
    const auto [first, last] = *codes;
    ranges_.push_back({first, last, low, low == high ? 0 : (high - low) / (last - first)});
    return first < last || (first == last && low == high);
}

std::optional<QString> CodeTable::addEntries(const QString& text)
{
    static const QRegularExpression separator("[,;\n]");
    static const QRegularExpression equals("[=:]");
    for (const QString& entry : text.trimmed().split(separator, Qt::SkipEmptyParts)) {
        const QStringList sides = entry.split(equals);
        if (sides.size() != 2 || !add(sides[0].trimmed(), sides[1].trimmed()))
            return entry.trimmed();
    }
    return std::nullopt;
}

std::optional<QString> CodeTable::addNoReturns(const QString& text)
{
    static const QRegularExpression separator(R"([,;\[\]"]|(?<=\d) +(?=[-\d]))");
    for (const QString& entry : text.split(separator)) {
        if (const QString code = entry.trimmed(); !code.isEmpty() && !add(code, "no_return"))
            return code;
    }
    return std::nullopt;
}

std::optional<double> CodeTable::find(std::string_view word) const
{
    if (words_.isEmpty())
        return std::nullopt;
    const auto found = words_.constFind(fieldText(word).toLower());
    return found == words_.constEnd() ? std::nullopt : std::optional(*found);
}

} // namespace simwright::table
