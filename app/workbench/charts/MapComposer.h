#pragma once

#include "app/workbench/charts/Channels.h"
#include "app/workbench/charts/Chart.h"

namespace simwright {

struct ComposedMap {
    /// With neither a title nor a message.
    ChartData data;
    /// Channels of another quantity than the first, or beyond the most bands.
    int leftOut = 0;
};

/// A band for each number of each channel. There must be a channel.
ComposedMap composeMap(std::vector<const Channel*> channels, CurveMaker& maker);
/// A band for each channel that names states. The first must.
ComposedMap composeTimeline(std::vector<const Channel*> channels);

} // namespace simwright
