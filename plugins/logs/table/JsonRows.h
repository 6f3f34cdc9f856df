#pragma once

#include "Rows.h"

#include <string>
#include <unordered_map>

namespace simwright::table {

/// Whether most of the file's first lines are JSON objects. Throws InputError for other JSON.
bool isJsonLines(const QString& file);

/// JSON Lines as a table: {"a": {"b": [1, 2]}} fills the columns a.b[0] and a.b[1].
/// A JSON library would not do: times must keep their digits, and loggers write NaN.
class JsonRows final : public Rows {
public:
    using Rows::Rows;

    bool next() override;
    QStringList titles() const override { return titles_; }
    std::optional<char> delimiter() const override { return std::nullopt; }

private:
    bool take(char character);
    std::optional<std::string_view> takeString();
    bool takeValue(int depth);
    bool takeMembers(int depth);
    bool takeItems(int depth);
    void store(std::string_view cell);

    std::string_view rest_;
    std::string path_;
    std::unordered_map<std::string, std::size_t> columns_;
    QStringList titles_;
    /// The cells of this line, whose columns count only once the whole line proves sound.
    std::vector<std::pair<std::string, std::string_view>> newCells_;
    std::vector<std::unique_ptr<std::string>> unescaped_;
};

} // namespace simwright::table
