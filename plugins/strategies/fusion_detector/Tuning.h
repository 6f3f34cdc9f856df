#pragma once

#include <simwright/cardeck/Detector.h>

// Inside this plugin, instants and durations are seconds.
namespace simwright::cardeck::fusion {

constexpr double cycleSeconds = toSeconds(cycle);
constexpr double never = -std::numeric_limits<double>::infinity();
constexpr double endless = std::numeric_limits<double>::infinity();

struct Tuning {
    double beamWidth = 0;
    double leastHeight = 0;
    double leastLength = 0;
    double mostLength = 0;
    double stopAfter = 0;
    double slowSpeed = 0;
    double deadAfter = 0;
    /// The evidence that makes a track, as a natural logarithm of odds against noise. It grows with the
    /// number of posts, since each is another chance for noise.
    double proof = 0;
};

} // namespace simwright::cardeck::fusion
