#include "JsonRows.h"

#include "Dialect.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace simwright::table {

bool isJsonLines(const QString& file)
{
    LineReader lines(file);
    int objects = 0;
    int others = 0;
    bool opensDocument = false;
    while (const std::optional<std::string_view> line = lines.next()) {
        const std::string_view text = trimmed(*line);
        if (lines.lineNumber() == 1)
            opensDocument = text == "{" || text == "[" || text.starts_with("[{");
        if (text.starts_with('{') && text.find('"') != std::string_view::npos)
            ++objects;
        else if (objects > 0 && text.size() > 3 && !commentText(text))
            ++others;
        if (lines.lineNumber() >= 500)
            break;
    }
    if (objects == 0 && opensDocument)
        throw InputError(file, linePlace(1),
                         "this is one JSON document. Save it as JSON Lines, an object on each line");
    return objects > 0 && 2 * objects >= others;
}

bool JsonRows::next()
{
    while (const std::optional<std::string_view> line = lines_.next()) {
        rest_ = trimmed(*line);
        // An array with an object on each line is as good.
        if (rest_.empty() || rest_ == "[" || rest_ == "]" || commentText(rest_))
            continue;
        cells_.assign(columns_.size(), {});
        newCells_.clear();
        unescaped_.clear();
        path_.clear();
        const bool sound = take('{') && takeMembers(0) && (rest_.empty() || rest_ == ",");
        flaw_ = sound ? nullptr : "not a whole JSON object";
        for (std::size_t i = 0; sound && i < newCells_.size(); ++i) {
            const auto& [path, cell] = newCells_[i];
            if (columns_.emplace(path, cells_.size()).second) {
                titles_.append(QString::fromStdString(path));
                cells_.push_back(cell);
            }
        }
        return true;
    }
    return false;
}

bool JsonRows::take(char character)
{
    rest_ = trimmed(rest_);
    const bool found = rest_.starts_with(character);
    rest_.remove_prefix(found);
    return found;
}

std::optional<std::string_view> JsonRows::takeString()
{
    if (!take('"'))
        return std::nullopt;
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != '"')
        end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size())
        return std::nullopt;
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    if (text.find('\\') == std::string_view::npos)
        return text;
    const QJsonDocument list =
        QJsonDocument::fromJson("[\"" + QByteArray(text.data(), std::ssize(text)) + "\"]");
    return *unescaped_.emplace_back(std::make_unique<std::string>(list[0].toString().toStdString()));
}

bool JsonRows::takeValue(int depth)
{
    constexpr int deepest = 32;
    if (depth > deepest)
        return false;
    if (take('{'))
        return takeMembers(depth + 1);
    if (take('['))
        return takeItems(depth + 1);
    if (rest_.starts_with('"')) {
        const std::optional<std::string_view> text = takeString();
        if (text)
            store(trimmed(*text));
        return text.has_value();
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(",]} \t"));
    rest_.remove_prefix(word.size());
    if (word != "null")
        store(word);
    return !word.empty();
}

bool JsonRows::takeMembers(int depth)
{
    const std::size_t parentLength = path_.size();
    while (!take('}')) {
        const std::optional<std::string_view> key = takeString();
        if (!key || !take(':'))
            return false;
        path_.append(parentLength > 0 ? "." : "").append(*key);
        if (!takeValue(depth))
            return false;
        path_.resize(parentLength);
        if (!take(','))
            return take('}');
    }
    return true;
}

bool JsonRows::takeItems(int depth)
{
    const std::size_t parentLength = path_.size();
    for (std::size_t index = 0; !take(']'); ++index) {
        path_.append("[").append(std::to_string(index)).append("]");
        if (!takeValue(depth))
            return false;
        path_.resize(parentLength);
        if (!take(','))
            return take(']');
    }
    return true;
}

void JsonRows::store(std::string_view cell)
{
    if (const auto column = columns_.find(path_); column != columns_.end())
        cells_[column->second] = cell;
    else
        newCells_.emplace_back(path_, cell);
}

} // namespace simwright::table
