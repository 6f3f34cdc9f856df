#pragma once

#include "app/workbench/model/Journeys.h"

namespace simwright {

/// For each journey on the chosen level: its path, a dot where it began, and a caption.
void addJourneyPaths(Shapes& overlay, const std::vector<Journey>& journeys, std::optional<LevelId> level);

} // namespace simwright
