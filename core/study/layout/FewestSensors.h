#pragma once

#include "core/study/Search.h"

namespace simwright::study {

/// Finds the fewest of a scenario's sensors that still meet the study's goal.
SearchMethod fewestSensorsMethod();

} // namespace simwright::study
