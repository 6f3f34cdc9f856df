#pragma once

#include "app/workbench/charts/Chart.h"
#include "app/workbench/charts/ChartBook.h"

namespace simwright {

/// The curves of an entry's channels, each followed by its real partners and its pinned run, in common units.
ChartData composeChart(const ChartEntry& entry, const Channels& channels, CurveMaker& maker);

} // namespace simwright
