#pragma once

#include "Roads.h"
#include "Tolls.h"

namespace simwright::warehouse::traffic {

/// Soft one-way lanes. Each straight run of free cells gets the direction opposite to that of the nearest
/// runs beside it, and a move against it pays a toll that grows with the run's length and the fleet's
/// density. A run with painted lanes keeps their direction.
Tolls laneTolls(const Roads& roads, std::size_t robots, double weight);

} // namespace simwright::warehouse::traffic
