#pragma once

#include "Graph.h"

#include <simwright/Random.h>

namespace simwright::warehouse::one_shot {

/// Lowers a plan's sum of costs by large-neighbourhood search: it plans groups of robots anew, one robot
/// after the other, and keeps what is no worse. An iteration is one state of such a search, or one step of a
/// path that is taken out.
void refine(const Graph& graph, std::span<const Trip> trips, std::vector<Path>& paths,
            std::int64_t iterations, Random& random);

} // namespace simwright::warehouse::one_shot
