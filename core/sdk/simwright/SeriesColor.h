#pragma once

#include <simwright/Shape.h>

#include <array>

namespace simwright {

/// The colour of a chart's curve number `index`, from 0. Give it to the body that the curve is about.
constexpr Color colorOfSeries(std::size_t index)
{
    // The first seven are after Okabe and Ito, with their yellow and black changed to show on both themes.
    constexpr std::array<Color, 10> colors{{{0, 140, 220},
                                            {230, 120, 0},
                                            {0, 158, 115},
                                            {204, 121, 167},
                                            {86, 180, 233},
                                            {184, 160, 0},
                                            {138, 143, 152},
                                            {124, 92, 214},
                                            {200, 70, 60},
                                            {130, 100, 70}}};
    return colors[index % colors.size()];
}

} // namespace simwright
