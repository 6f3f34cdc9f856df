#pragma once

#include <simwright/Scene.h>
#include <simwright/racing/Track.h>

namespace simwright::racing {

/// All from barrier to barrier, in the order in which a plan paints it. The road and its paint get `item`.
std::vector<Body> roadwayOf(const Track& track, const QString& item);

/// The foot of the barrier's outer face. `side` is +1 for the left and -1 for the right.
Vec3 outerEdge(const Track& track, double station, int side);

} // namespace simwright::racing
