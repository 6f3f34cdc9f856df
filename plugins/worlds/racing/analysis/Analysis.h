#pragma once

#include "racing/engine/Observer.h"

#include <simwright/World.h>

namespace simwright::racing {

/// The group "analysis".
Property analysisProperty();
std::vector<ChartSpec> analysisCharts();

/// Null if it is switched off. `firstTrack`, which may be null, is what it draws on before any race.
std::unique_ptr<Observer> makeAnalysis(const Settings& world, WorldContext& context,
                                       const QStringList& carIds,
                                       std::shared_ptr<const Track> firstTrack = nullptr);

} // namespace simwright::racing
