#pragma once

#include "core/study/exec/Outcome.h"

namespace simwright::cli {

/// For people: a table of a sweep's variants, the trade-off between objectives, and the winner.
void printSummary(const study::Study& study, const study::Outcome& outcome, const QString& folder);

} // namespace simwright::cli
