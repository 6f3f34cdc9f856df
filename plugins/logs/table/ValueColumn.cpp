#include "ValueColumn.h"

namespace simwright::table {

ValueColumn::ValueColumn(const Column& column, const Survey& survey, const Settings& all, const Settings* own)
    : index_(column.index),
      title_{column.name(), column.title.unit},
      fileUnit_(column.title.unit),
      label_(column.label),
      style_(survey.styleOf(column))
{
    const auto sourceOf = [&](const QString& key) -> const Settings& {
        return own && !own->text(key).isEmpty() ? *own : all;
    };
    if (own && !own->text("name").isEmpty())
        title_.name = own->text("name");
    if (const Settings& source = sourceOf("unit"); &source == own || title_.unit.isEmpty())
        title_.unit = source.text("unit");

    const Settings& noReturns = sourceOf("no_return");
    if (const std::optional<QString> bad = codes_.addNoReturns(noReturns.text("no_return")))
        throw InputError(
            noReturns.problem("no_return", "'" + *bad + "' is no value, word or range such as 1..5"));
    const Settings& codes = sourceOf("codes");
    if (const std::optional<QString> bad = codes_.addEntries(codes.text("codes")))
        throw InputError(codes.problem("codes", "'" + *bad + "' is no entry such as 3=0.5 or 1..62=25..635"));
    hasNoReturns_ = !codes_.isEmpty();

    const Settings& scaled = own && (own->number("scale") != 1 || own->number("offset") != 0) ? *own : all;
    scaling_ = {scaled.number("scale"), scaled.number("offset")};
}

ValueColumn::Cell ValueColumn::readSpelled(std::string_view text, qint64 line, LogSink& sink) const
{
    if (isAbsent(text))
        return {};
    if (const std::optional<double> number = readBareNumber(text, style_.mark))
        return convert(*number);
    if (const std::optional<double> reading = codes_.find(text))
        return {*reading};
    if (const std::optional<double> truth = readTruth(text))
        return convert(*truth);
    const std::optional<Numeral> numeral = style_.read(withoutLabel(text, label_), line);
    if (!numeral)
        return {noReturn, notSent, true};

    if (numeral->provenMark.value_or(style_.mark) != style_.mark)
        sink.note(line, "a number has another decimal mark than the rest. Check the option decimal");
    else if (numeral->doubtfulMark.value_or(style_.mark) != style_.mark)
        sink.note(line, "a mark before three digits is read as parting thousands. Check the option decimal");
    if (numeral->unit.isEmpty())
        return convert(numeral->value);
    const std::optional<Conversion> toColumnUnit = conversion(numeral->unit, fileUnit_);
    return toColumnUnit ? convert((*toColumnUnit)(numeral->value)) : Cell{noReturn, notSent, true};
}

void ValueColumn::noteText(std::string_view text, qint64 line, LogSink& sink)
{
    constexpr std::size_t mostQuoted = 4;
    constexpr qsizetype longestQuote = 24;
    if (notedTexts_.size() < mostQuoted)
        notedTexts_.emplace(text);
    const QString what = notedTexts_.contains(text)
                             ? "the error code '" + fieldText(text).left(longestQuote) + "'"
                             : QStringLiteral("other text");
    sink.note(line, QStringLiteral("%1 in '%2' is read as no return").arg(what, title_.name));
}

} // namespace simwright::table
