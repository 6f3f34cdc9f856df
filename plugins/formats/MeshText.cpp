#include "MeshText.h"

#include "Words.h"

namespace simwright::formats {

bool isCoordinate(double value)
{
    return std::abs(value) <= 1e10;
}

bool MeshText::next()
{
    statement_.clear();
    while (const auto text = reader_.next()) {
        statement_ += trimmed(text->substr(0, text->find('#')));
        if (statement_.ends_with('\\'))
            statement_.back() = ' ';
        else if (!statement_.empty())
            break;
    }
    splitFields(statement_, ' ', words_);
    return !words_.empty() && !trimmed(statement_).empty();
}

bool MeshText::is(std::string_view keyword) const
{
    return QByteArrayView(words_.front()).compare(QByteArrayView(keyword), Qt::CaseInsensitive) == 0;
}

Vec3 MeshText::vertex() const
{
    if (words_.size() < 4)
        throw error("a vertex needs x, y and z");
    const auto coordinate = [&](std::string_view word) {
        const std::optional<double> value = parseDecimal(word);
        if (!value || !isCoordinate(*value))
            throw error(inQuotes(word) + " is not a coordinate");
        return *value;
    };
    return {coordinate(words_[1]), coordinate(words_[2]), coordinate(words_[3])};
}

} // namespace simwright::formats
