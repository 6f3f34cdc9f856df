#pragma once

#include "racing/analysis/Progression.h"
#include "racing/lines/SpeedProfile.h"

namespace simwright::racing {

/// The share of a lap's length that falls into each class. The classes are the same for every track.
struct Profiles {
    /// Straight, and seven classes of radius to each side: below 800, 400 and so on down to 12.5 m.
    std::array<double, 15> curvature{};
    /// Classes of 20 km/h.
    std::array<double, 16> speed{};
};

/// Shannon's entropy of weights that need not add up to 1.
double entropyBits(std::span<const double> weights);

/// What can be said of a track without driving on it.
struct TrackStudy {
    /// The lines keep `margin` from both edges.
    TrackStudy(const Track& track, double margin);

    Line shortest;
    Line smoothest;
    /// A flying lap of the standard car on `smoothest`.
    LapTimes idealLap;
    /// Of the centre line's curvature, and that lap's speed.
    Profiles profiles;
};

struct Pick {
    std::size_t index = 0;
    /// Both entropies, added, of this track and all picked before it taken together.
    double setEntropy = 0;
};

/// All tracks in order, each time the one that makes the set so far the most varied.
std::vector<Pick> mostVariedFirst(std::span<const Profiles> tracks);

} // namespace simwright::racing
