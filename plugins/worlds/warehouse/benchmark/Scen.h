#pragma once

#include <QString>

#include <vector>

namespace simwright::warehouse {

/// One robot of a Moving AI .scen file.
struct ScenRow {
    struct Spot {
        int row = 0;
        int column = 0;
    };

    qint64 line = 0;
    int mapRows = 0;
    int mapColumns = 0;
    Spot start;
    Spot goal;
    /// The shortest way with diagonals, or 0 where the file leaves it out.
    double length = 0;
};

struct Scen {
    /// Without its folder, which is often one of another machine.
    QString mapName;
    /// At least one.
    std::vector<ScenRow> rows;
};

/// The first `count` rows, or all for 0. Throws InputError.
Scen readScen(const QString& file, std::size_t count);

} // namespace simwright::warehouse
