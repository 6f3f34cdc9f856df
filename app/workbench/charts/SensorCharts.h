#pragma once

#include "app/workbench/charts/Channels.h"
#include "app/workbench/charts/ChartEntry.h"

// The charts that sensors get without being asked for. One without channels has nothing to show.
namespace simwright {

/// The curve of the sensor at a scenario path. A long row gets those of its ends and its middle.
ChartEntry traceChart(const QString& path, const Channels& channels);
/// The space-time map of a row or a fleet, and for one sensor its curve. An item with states gets its
/// timeline.
ChartEntry overviewChart(const QString& path, const Channels& channels);
/// A few charts for any number of entries of "sensors": curves, and the map of the first row.
std::vector<ChartEntry> defaultSensorCharts(const QStringList& paths, const Channels& channels);

} // namespace simwright
