#pragma once

#include "Target.h"

#include <list>

namespace simwright::cardeck::fusion {

/// The foremost first.
using Targets = std::list<Target>;

/// The target that a new sighting belongs to, or null if it is something new.
///
/// Vehicles do not overtake in a lane, so a sighting belongs to the foremost target that has yet to reach the
/// post, unless it only continues the passage of the one before. `isGlimpse` asks for a closer fit.
Target* ownerOf(Targets& targets, const Row& row, const Station& station, bool isGlimpse);

} // namespace simwright::cardeck::fusion
