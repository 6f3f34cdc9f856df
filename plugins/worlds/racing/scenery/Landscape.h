#pragma once

#include <simwright/Scene.h>
#include <simwright/racing/Track.h>

namespace simwright::racing {

/// Land that follows the track's heights and stays below it, with trees beyond the barriers.
std::vector<Body> landscapeOf(const Track& track);

} // namespace simwright::racing
