#pragma once

#include <simwright/Edit.h>

namespace simwright::rig {

std::vector<EditTool> editTools();

/// Adds one object, or nothing if the gesture was too small to make one.
Patch applyTool(const ToolInput& input);

} // namespace simwright::rig
