#include "tests/support/paths/CsvRows.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace simwright::testing {

CsvRows::CsvRows(const QString& file, const std::vector<std::string_view>& columns)
    : name_(file.toStdString()), input_(name_)
{
    next();
    for (const std::string_view column : columns) {
        const auto found = std::ranges::find(fields_, column);
        if (found == fields_.end())
            throw std::runtime_error(name_ + " has no column " + std::string(column));
        places_.push_back(static_cast<std::size_t>(found - fields_.begin()));
    }
}

bool CsvRows::next()
{
    fields_.clear();
    if (!std::getline(input_, line_))
        return false;
    const std::string_view line(line_.data(), line_.size() - (line_.ends_with('\r') ? 1 : 0));
    std::size_t begin = 0;
    bool isQuoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        isQuoted = isQuoted != (line[at] == '"');
        if (line[at] == ',' && !isQuoted) {
            fields_.push_back(line.substr(begin, at - begin));
            begin = at + 1;
        }
    }
    fields_.push_back(line.substr(begin));
    return true;
}

int CsvRows::integer(std::size_t column) const
{
    const std::string_view field = text(column);
    int value = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
    if (error != std::errc() || end != field.data() + field.size())
        throw std::runtime_error(name_ + " has a row with no integer where one belongs: " + line_);
    return value;
}

} // namespace simwright::testing
