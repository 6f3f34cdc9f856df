#pragma once

#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "warehouse/layout/Layout.h"

namespace simwright::testing {

/// '#' is a wall, > v < ^ a lane, 'R' a robot's start and home, and 'D' a drop area.
inline warehouse::Layout layoutOf(const QStringList& rows)
{
    using namespace warehouse;
    Layout layout;
    layout.grid = Grid(static_cast<int>(rows.size()), static_cast<int>(rows.front().size()));
    const QString letters = rows.join(QString());
    for (qsizetype i = 0; i < letters.size(); ++i) {
        const auto cell = static_cast<CellId>(i);
        layout.grid.setBlocked(cell, letters[i] == '#');
        if (const qsizetype lane = QStringLiteral(">v<^").indexOf(letters[i]); lane >= 0)
            layout.grid.setLane(cell, static_cast<Heading>(lane));
        if (letters[i] == 'R')
            layout.robots.add(
                {"robot" + QString::number(layout.robots.size() + 1), {}, cell, Heading::East, cell});
        if (letters[i] == 'D')
            layout.drops.push_back({"drop", {}, {cell}});
    }
    return layout;
}

} // namespace simwright::testing
