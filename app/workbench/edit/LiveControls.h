#pragma once

#include "app/workbench/edit/SceneView.h"
#include "app/workbench/model/Workspace.h"

class QHelpEvent;

namespace simwright {

/// The control that a click would work. Null unless the views show a live run.
const ControlMark* liveControlUnder(const Workspace& workspace, const SceneView& view, const QPointF& pixel);
/// Its state, and what a click would do.
QString hintFor(const ControlMark& mark);
void showControlTip(const Workspace& workspace, const QHelpEvent& event, SceneView& view);

} // namespace simwright
