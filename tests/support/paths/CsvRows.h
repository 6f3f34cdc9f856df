#pragma once

#include <QString>

#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace simwright::testing {

/// Streams some columns of a CSV file. Throws std::runtime_error if it lacks one.
class CsvRows {
public:
    CsvRows(const QString& file, const std::vector<std::string_view>& columns);

    /// Moves to the next row. False at the end.
    bool next();
    /// `column` counts those asked for.
    std::string_view text(std::size_t column) const { return fields_.at(places_[column]); }
    /// Throws unless it is written as a plain integer, as a user's script would need it.
    int integer(std::size_t column) const;

private:
    std::string name_;
    std::ifstream input_;
    std::string line_;
    std::vector<std::string_view> fields_;
    std::vector<std::size_t> places_;
};

} // namespace simwright::testing
