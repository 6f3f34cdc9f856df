#pragma once

#include "racing/engine/Engine.h"

namespace simwright::racing {

/// The group "torcs".
Schema torcsProperties();

/// Starts a TORCS for each race, or joins the outside SCR server that the settings name.
std::unique_ptr<Engine> makeTorcsEngine(const Settings& world, RunContext& context);

} // namespace simwright::racing
