#pragma once

#include <simwright/Edit.h>
#include <simwright/Settings.h>

namespace simwright::armlab {

/// The tools that place a target, a line, a circle or a path.
std::vector<EditTool> routeTools();
/// Empty for a tool that is not one of these.
Patch applyRouteTool(const ToolInput& input, const Settings& world);

} // namespace simwright::armlab
