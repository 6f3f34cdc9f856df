#pragma once

#include "core/analysis/Comparison.h"
#include "core/run/HostServices.h"

#include <simwright/RunContext.h>
#include <simwright/Settings.h>

// The entries of a scenario's "logs".
namespace simwright {

LogSource sourceOf(const Settings& entry);
/// What is added to the log's times, short of aligning by signal.
Time offsetOf(const Settings& entry, const SignalStore& log);
ComparisonRequest comparisonRequestOf(const Settings& entry, const SignalStore& log);

/// Empty if the scenario has no log of this id.
std::optional<AttachedLog> attachLog(const Settings& scenario, const QString& id, HostServices& services);

/// Adds "compare.PAIR.FIGURE" for each pair, and "compare.PAIR.offset_s".
void addMetrics(const Comparison& comparison, std::map<QString, double>& metrics);

} // namespace simwright
