#pragma once

#include <QString>

#include <string>
#include <string_view>

namespace simwright::formats {

/// What a robot cannot enter by the rules of Moving AI.
constexpr std::string_view blockedLetters = "@OTW";

/// A .map file of the Moving AI benchmarks or the League of Robot Runners.
struct MovingAiMap {
    int rows = 0;
    int columns = 0;
    /// Row by row from the top. Each is one of ". G @ O T S W E".
    std::string letters;

    char at(int row, int column) const { return letters[static_cast<std::size_t>(row) * columns + column]; }
};

/// Whether a file's first bytes are either form of the header.
bool startsLikeMovingAiMap(const QByteArray& head);

/// The header is the lines "type", "height", "width" and "map", or one line "rows,columns".
/// Throws InputError.
MovingAiMap readMovingAiMap(const QString& file);

} // namespace simwright::formats
