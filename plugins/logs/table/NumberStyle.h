#pragma once

#include "Numbers.h"

#include <simwright/Problem.h>

namespace simwright::table {

inline InputError ambiguousNumber(const QString& file, qint64 line, const QString& text)
{
    return {file, linePlace(line),
            QStringLiteral(
                "'%1' is ambiguous: its mark may part decimals or thousands. Set the option decimal to "
                "point or comma")
                .arg(text)};
}

/// How one column writes its numbers.
struct NumberStyle {
    QString file;
    DecimalMark mark = DecimalMark::Point;
    /// False if the mark is only assumed.
    bool isCertain = false;

    /// For a cell that is no bare number. Throws InputError rather than guess what "1,234" means.
    std::optional<Numeral> read(std::string_view cell, qint64 line) const
    {
        std::optional<Numeral> numeral = readNumeral(cell, mark);
        if (numeral && !isCertain && numeral->doubtfulMark.value_or(mark) != mark)
            throw ambiguousNumber(file, line, fieldText(cell));
        return numeral;
    }
};

} // namespace simwright::table
