#pragma once

#include "app/workbench/model/Workspace.h"
#include "app/workbench/view2d/PlanLayer.h"

// What the cameras and the level chooser should point at.
namespace simwright {

/// The chosen level, or else all that stands in the world, without the ground round it.
Bounds sceneBounds(const Stage& stage, const PlanLayer& plans, Sight sight);
Bounds selectionBounds(const Workspace& workspace, const PlanLayer& plans);

/// The lowest of those with the most sensors. Empty in a world without levels.
std::optional<LevelId> busiestLevel(const Stage& stage);
/// The level to change to, if the view shows none of the selection as it is.
std::optional<LevelId> levelShowingSelection(const Workspace& workspace, Sight sight);

} // namespace simwright
