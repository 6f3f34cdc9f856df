#include "warehouse/benchmark/Fields.h"

#include <formats/Words.h>

#include <cmath>
#include <limits>

namespace simwright::warehouse {
namespace {

char delimiterOf(std::string_view line)
{
    for (const char delimiter : {'\t', ';', ','}) {
        if (line.find(delimiter) != std::string_view::npos)
            return delimiter;
    }
    return ' ';
}

} // namespace

bool Fields::next()
{
    while (const std::optional<std::string_view> text = reader_.next()) {
        const std::string_view line = trimmed(*text);
        splitFields(line, delimiterOf(line), fields_);
        // A spreadsheet pads short rows.
        while (!fields_.empty() && fields_.back().empty())
            fields_.pop_back();
        if (!fields_.empty() && !fields_.front().starts_with('#'))
            return true;
    }
    return false;
}

int Fields::whole(std::size_t index, const char* meaning) const
{
    const double value = parseNumber(fields_.at(index)).value_or(-1);
    if (!(value >= 0 && value <= std::numeric_limits<int>::max()) || value != std::floor(value))
        throw error(QStringLiteral("%1 must be a whole number, 0 or more, and not %2")
                        .arg(QString::fromUtf8(meaning), formats::inQuotes(fields_[index])));
    return static_cast<int>(value);
}

} // namespace simwright::warehouse
