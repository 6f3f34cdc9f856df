#pragma once

#include "LogFeed.h"
#include "cardeck/site/Journey.h"

namespace simwright::cardeck {

/// Runs a detector over a whole log, and gives a journey for each vehicle that it tracked, in order of
/// arrival. Each enters the lane where it was first seen, so that it reaches that sensor when the real one
/// did. The detector must be started again afterwards.
std::vector<Journey> trafficIn(LogFeed& feed, const Bound<Detector>& detector, const Site& site,
                               const Settings& world);

} // namespace simwright::cardeck
