#pragma once

#include "core/coverage/Coverage.h"

namespace simwright {

constexpr std::array shownCovers{coverage::Cover::Blind, coverage::Cover::SeenOnce, coverage::Cover::Overlap};

/// Orange against two blues, and each darker than the last, which colour-blind users can tell apart.
constexpr Color colorOf(coverage::Cover cover)
{
    constexpr std::array<Color, 4> colors{
        {{0, 0, 0, 0}, {255, 205, 130, 170}, {40, 145, 240, 200}, {50, 20, 140, 235}}};
    return colors[static_cast<std::size_t>(cover)];
}

} // namespace simwright
