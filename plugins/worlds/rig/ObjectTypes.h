#pragma once

#include <simwright/World.h>

namespace simwright::rig {

std::vector<ItemType> objectTypes();

/// The value of the object's "motion". Walls and maps have none, and stand.
QString motionKindOf(const Settings& object);

/// The object as a body that stands at its frame.
Body bodyOf(const Settings& object, RunContext& context);

} // namespace simwright::rig
