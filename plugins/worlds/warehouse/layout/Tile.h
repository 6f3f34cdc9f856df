#pragma once

#include <simwright/warehouse/Grid.h>

#include <string_view>

namespace simwright::warehouse {

/// What a cell of the floor is, as the letter that stands for it in a scenario.
enum class Tile : char {
    /// Nothing is painted here.
    Unset = ' ',
    Free = '.',
    Wall = '#',
    Shelving = '=',
    Parking = 'P',
    /// These two are the marks of League of Robot Runners maps.
    Station = 'E',
    ShelfAccess = 'S',
    LaneEast = '>',
    LaneSouth = 'v',
    LaneWest = '<',
    LaneNorth = '^',
};

/// In the order of Heading.
constexpr std::string_view laneLetters = ">v<^";

constexpr bool blocks(Tile tile)
{
    return tile == Tile::Wall || tile == Tile::Shelving;
}

constexpr Tile laneTowards(Heading heading)
{
    return static_cast<Tile>(laneLetters[indexOf(heading)]);
}

constexpr std::optional<Heading> laneOf(Tile tile)
{
    for (const Heading heading : headings) {
        if (tile == laneTowards(heading))
            return heading;
    }
    return std::nullopt;
}

} // namespace simwright::warehouse
