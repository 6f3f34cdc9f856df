#pragma once

#include <cstddef>

namespace simwright::warehouse::traffic {

struct Tuning {
    /// The steps that each robot reserves.
    int horizon = 0;
    /// Factors on the tolls that follow from the fleet's density, and from the traffic seen.
    double laneWeight = 0;
    double congestionWeight = 0;
    /// Attempts a step to improve each robot that is held up.
    int refinementRounds = 0;
    /// The most paths that those attempts try in a step.
    std::size_t refinementLimit = 0;
    /// For the shared fields.
    std::size_t fieldBytes = 0;
};

} // namespace simwright::warehouse::traffic
