#pragma once

#include "core/record/RunRecord.h"

#include <simwright/Settings.h>

namespace simwright::coverage {

/// Adds the coverage.* metrics of the layout at the start of `record`. `settings` are a scenario's
/// "coverage". Throws InputError for an unknown level.
void addMetrics(const RunRecord& record, const Settings& settings, std::map<QString, double>& metrics);

} // namespace simwright::coverage
