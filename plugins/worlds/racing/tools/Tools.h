#pragma once

#include "racing/tools/DrawnTrack.h"

namespace simwright::racing {

/// For WorldPlugin::editTools. Those that reshape a circuit are offered while the race is on one.
std::vector<EditTool> trackTools(const Settings& world);
/// For WorldPlugin::applyTool. Throws InputError if there is nothing to apply it to.
Patch applyTrackTool(const ToolInput& input, const Settings& world);

} // namespace simwright::racing
