#pragma once

#include "Clock.h"

namespace simwright::table {

/// The clocks that the options name or the columns suggest, from left to right. There is at least one.
/// Throws InputError if the table has no time and the options give no rate.
std::vector<Clock> findClocks(const Survey& survey, const Options& options, LogSink& sink);

} // namespace simwright::table
