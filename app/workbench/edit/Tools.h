#pragma once

#include "app/workbench/edit/Sketch.h"
#include "app/workbench/model/Workspace.h"

namespace simwright {

inline const QString sensorRowToolId = QStringLiteral("row");

Tool placeSensorTool(Workspace& workspace, const QString& type);
/// `type` is asked for when the row is drawn.
Tool sensorRowTool(Workspace& workspace, const std::function<QString()>& type);
Tool rulerTool(Workspace& workspace);
/// `askLength` is given the length as drawn, and returns the true one, or nothing to cancel.
Tool scalePlanTool(Workspace& workspace, const QString& planPath,
                   const std::function<std::optional<double>(double)>& askLength);

/// The tools that the open scenario's world offers.
std::vector<Tool> worldTools(Workspace& workspace);
/// Uses a world's tool once on each list of points, as one undo step.
void applyWorldTool(Workspace& workspace, const EditTool& tool, const std::vector<std::vector<Vec3>>& strokes,
                    const QString& item = {});

} // namespace simwright
