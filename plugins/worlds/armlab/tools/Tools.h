#pragma once

#include <simwright/Edit.h>
#include <simwright/Settings.h>

namespace simwright::armlab {

/// The tools that draw a figure, choose its root and effector, and place obstacles. During a run, the root
/// and effector tools send {"type": "set_base", "base": NAME} and {"type": "set_tip", "tip": NAMES}.
std::vector<EditTool> figureTools(const Settings& world);
/// Empty for a tool that is not one of these.
Patch applyFigureTool(const ToolInput& input, const Settings& world);

} // namespace simwright::armlab
