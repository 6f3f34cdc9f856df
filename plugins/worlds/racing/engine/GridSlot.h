#pragma once

#include <simwright/racing/Track.h>

namespace simwright::racing {

struct GridSlot {
    double beforeLine = 0;
    /// To the left of the centre line.
    double offset = 0;
};

inline GridSlot gridSlot(const Track& track, int slot, int cars)
{
    const StartingGrid& grid = track.grid;
    const auto given = [](double value, double otherwise) { return value > 0 ? value : otherwise; };
    const int abreast = grid.abreast > 0 ? grid.abreast : std::min(cars, 2);
    const int row = slot / abreast;
    const int column = slot % abreast;
    const double beforeLine =
        given(grid.toStartLine, 25) + row * given(grid.rowSpacing, 20) + column * given(grid.stagger, 10);
    const TrackSection road = track.section(-beforeLine);
    const double fromPole = (column + 1.0) / (abreast + 1);
    return {beforeLine,
            std::lerp(road.leftWidth, -road.rightWidth, grid.poleSide < 0 ? 1 - fromPole : fromPole)};
}

} // namespace simwright::racing
