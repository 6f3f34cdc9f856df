#pragma once

#include "Target.h"

namespace simwright::cardeck::fusion {

/// Appends the patterns that a vehicle's contacts show and that have not been reported yet.
void addFindings(double now, Target& vehicle, const Tuning& tuning, std::vector<Finding>& found);

} // namespace simwright::cardeck::fusion
