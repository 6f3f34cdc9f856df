#include "Words.h"

#include <simwright/Text.h>

namespace simwright::formats {

std::optional<double> parseDecimal(std::string_view word)
{
    const std::size_t comma = word.find(',');
    if (comma == std::string_view::npos || comma + 1 == word.size())
        return parseNumber(word);
    std::string withPoint(word);
    withPoint[comma] = '.';
    return parseNumber(withPoint);
}

QString inQuotes(std::string_view word)
{
    QString text = QString::fromStdString(std::string(word.substr(0, 40)));
    for (QChar& character : text) {
        if (!character.isPrint())
            character = '?';
    }
    return '\'' + text + '\'';
}

} // namespace simwright::formats
