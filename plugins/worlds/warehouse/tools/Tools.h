#pragma once

#include <simwright/Edit.h>
#include <simwright/Settings.h>

namespace simwright::warehouse {

/// For WorldPlugin::editTools.
std::vector<EditTool> layoutTools(const Settings& world);
/// For WorldPlugin::applyTool. Throws InputError if the floor is faulty, or a shelf would cover a start.
Patch applyLayoutTool(const ToolInput& input, const Settings& world);

} // namespace simwright::warehouse
