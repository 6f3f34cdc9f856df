#pragma once

#include <simwright/Math.h>
#include <simwright/Problem.h>
#include <simwright/Text.h>

namespace simwright::formats {

/// False for the NaNs and huge numbers that damaged files hold.
bool isCoordinate(double value);

/// The lines of an ASCII STL or OBJ file as words, without blank lines and # comments.
class MeshText {
public:
    explicit MeshText(const QString& file) : file_(file), reader_(file) {}

    /// Moves to the next statement. False at the end of the file.
    bool next();
    /// Whether the first word is `keyword`, in any case.
    bool is(std::string_view keyword) const;
    const std::vector<std::string_view>& words() const { return words_; }
    /// The three numbers after the first word.
    Vec3 vertex() const;

    qint64 line() const { return reader_.lineNumber(); }
    InputError error(const QString& cause) const { return {file_, linePlace(line()), cause}; }

private:
    QString file_;
    LineReader reader_;
    std::string statement_;
    std::vector<std::string_view> words_;
};

} // namespace simwright::formats
