#pragma once

#include "Journey.h"

#include <simwright/RunContext.h>
#include <simwright/Settings.h>

namespace simwright::cardeck {

/// The scenario's vehicles, in order of check-in, each with its driver's habits and its loading lane.
/// Throws InputError.
std::vector<Journey> readJourneys(const Settings& world, const Site& site, const RunContext& context);

} // namespace simwright::cardeck
