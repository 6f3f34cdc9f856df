#pragma once

#include <QString>

#include <optional>
#include <string_view>

// For formats whose fields are parted by blanks.
namespace simwright::formats {

/// As parseNumber, but it also takes the decimal comma of a program that followed its user's locale.
std::optional<double> parseDecimal(std::string_view word);

/// A word from a file as a message shows it: in quotes, short and printable.
QString inQuotes(std::string_view word);

} // namespace simwright::formats
