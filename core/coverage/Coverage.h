#pragma once

#include "core/coverage/Grid.h"
#include "core/coverage/Layout.h"

// Where on a floor a layout would notice a target, and with how many sensors.
namespace simwright::coverage {

struct Target {
    enum class Kind {
        /// An upright line from the floor up to the height. To see any of it is enough.
        Standing,
        /// A point at the height.
        Slice,
    };

    Kind kind = Kind::Standing;
    /// Above the floor.
    double height = 1;

    bool operator==(const Target&) const = default;
};

/// A ray has no width, so it counts for a target as wide as a leg, and within half of that of a slice.
constexpr double rayWidth = 0.2;

enum class Cover : std::uint8_t {
    /// There is no floor, or a body leaves the target no room.
    Excluded,
    Blind,
    SeenOnce,
    Overlap,
};

struct Map {
    Grid grid;
    double floorZ = 0;
    std::vector<Cover> cells;

    Cover at(double x, double y) const;
    /// In square metres.
    double area(Cover kind) const;
};

/// A `cellSize` of 0 suits it to the floor's size.
Map mapOf(const Layout& layout, const Target& target, double cellSize = 0);

/// The cells of one kind as level rectangles at z = 0, with the map's least corner as their origin.
Mesh meshOf(const Map& map, Cover kind);

} // namespace simwright::coverage
