#pragma once

#include <simwright/Edit.h>
#include <simwright/Settings.h>

namespace simwright::cardeck {

/// Those that have something to work on: with no deck there is only the tool that draws one.
std::vector<EditTool> editTools(const Settings& world);

/// The z of the input's points is the floor of the deck in view. Empty if the gesture makes nothing.
Patch applyTool(const ToolInput& input, const Settings& world);

} // namespace simwright::cardeck
