#pragma once

#include <QByteArray>
#include <QString>

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

// Text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, or Windows-1252, with LF, CRLF
// or CR. Everything here gives UTF-8 with \n, and nothing depends on the locale.
namespace simwright {

/// A whole small file. Throws InputError if it is missing, unreadable or a folder.
QByteArray readTextFile(const QString& file);

/// The same for bytes in hand, which may stop in the middle of a character.
QByteArray decodeText(const QByteArray& bytes);

/// Reads a file of any size, a line at a time.
class LineReader {
public:
    /// Throws as readTextFile does.
    explicit LineReader(const QString& file);
    ~LineReader();
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;

    /// The next line without its end, valid until the next call. Empty at the end of the file.
    std::optional<std::string_view> next();
    /// As `next`, but a quoted field that holds line breaks stays in one piece.
    std::optional<std::string_view> nextRecord();

    /// The line on which the last result began, from 1.
    qint64 lineNumber() const;
    /// False if the file stopped before the last result's line end.
    bool lineEnded() const;
    double shareDone() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Empty unless all of `text` is a number, such as "+1.5e3", "nan" or "inf". Blanks around it are allowed.
std::optional<double> parseNumber(std::string_view text);

/// Without the blanks, no-break spaces and control characters at either end.
std::string_view trimmed(std::string_view text);

/// Splits a line of a table into `fields`, each trimmed and without its enclosing double quotes.
/// A `delimiter` of ' ' stands for any run of spaces and tabs.
void splitFields(std::string_view line, char delimiter, std::vector<std::string_view>& fields);

/// A field from splitFields as text, with doubled quotes made single.
QString fieldText(std::string_view field);

} // namespace simwright
