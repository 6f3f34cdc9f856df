#include "Lanes.h"

#include <algorithm>

namespace simwright::warehouse::traffic {
namespace {

/// A shorter run only crosses an aisle.
constexpr int shortestLane = 4;

/// The fuller the floor, the likelier a robot that drives against a lane meets another. To go round the block
/// for a short lane pays only in a dense crowd.
Cost tollFor(int length, double density, double weight)
{
    const auto share = [](double value, double none, double full) {
        return std::clamp((value - none) / (full - none), 0.0, 1.0);
    };
    constexpr double mostSteps = 8;
    const double fullness = share(density, 0, 0.3);
    const double steps = mostSteps * fullness * std::sqrt(fullness) *
                         std::max(share(length, 8, 40), share(density, 0.15, 0.6));
    return static_cast<Cost>(std::min<double>(std::round(weight * steps * stepCost), Tolls::dearest));
}

/// Sweeps the rows from the top if `along` is east, and the columns from the left if it is south.
void layLanes(const Roads& roads, Heading along, double density, double weight, Tolls& tolls)
{
    const Grid& grid = roads.grid();
    const bool isByRow = along == Heading::East;
    const int lines = isByRow ? grid.rows() : grid.columns();
    const int length = isByRow ? grid.columns() : grid.rows();
    // For each place on a line, the last lane that passed it: 1 along, -1 against.
    std::vector<int> lastLane(length);

    for (int line = 0; line < lines; ++line) {
        const auto cellAt = [&](int place) {
            return isByRow ? grid.cellAt(line, place) : grid.cellAt(place, line);
        };
        for (int first = 0, end = 0; first < length; first = ++end) {
            int beside = 0;
            int painted = 0;
            for (; grid.isFree(cellAt(end)); ++end) {
                const std::optional<Heading> lane = grid.laneAt(cellAt(end));
                beside += lastLane[end];
                painted += (lane == along) - (lane == opposite(along));
            }
            if (end - first < shortestLane)
                continue;
            const bool runsAlong = painted != 0 ? painted > 0 : (beside != 0 ? beside < 0 : isByRow);
            const Cost toll = tollFor(end - first, density, weight);
            for (int place = first; place < end; ++place) {
                lastLane[place] = runsAlong ? 1 : -1;
                if (roads.depthOf(cellAt(place)) == 0)
                    tolls.add(cellAt(place), runsAlong ? opposite(along) : along, toll);
            }
        }
    }
}

} // namespace

Tolls laneTolls(const Roads& roads, std::size_t robots, double weight)
{
    const double density = static_cast<double>(robots - 1) / static_cast<double>(roads.freeCells());
    Tolls tolls(roads.size());
    layLanes(roads, Heading::East, density, weight, tolls);
    layLanes(roads, Heading::South, density, weight, tolls);
    return tolls;
}

} // namespace simwright::warehouse::traffic
