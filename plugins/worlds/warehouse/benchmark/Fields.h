#pragma once

#include <simwright/Problem.h>
#include <simwright/Text.h>

namespace simwright::warehouse {

/// The lines of a benchmark's file as fields, without blank lines and # comments. Tabs, semicolons, commas or
/// spaces part the fields.
class Fields {
public:
    explicit Fields(const QString& file) : file_(file), reader_(file) {}

    /// Moves to the next line. False at the end of the file.
    bool next();
    /// At least one.
    std::size_t size() const { return fields_.size(); }
    std::string_view operator[](std::size_t index) const { return fields_.at(index); }
    /// A whole number, 0 or more. `meaning` is for the message: "a cell".
    int whole(std::size_t index, const char* meaning) const;

    qint64 line() const { return reader_.lineNumber(); }
    InputError error(const QString& cause) const { return {file_, linePlace(line()), cause}; }

private:
    QString file_;
    LineReader reader_;
    std::vector<std::string_view> fields_;
};

} // namespace simwright::warehouse
