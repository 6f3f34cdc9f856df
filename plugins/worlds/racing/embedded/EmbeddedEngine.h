#pragma once

#include "racing/embedded/CarSetup.h"
#include "racing/engine/Engine.h"

namespace simwright::racing {

struct EmbeddedOptions {
    CarSetup car;
    bool damage = true;
    bool fuel = true;
    bool lapTimeLimit = true;
    bool sensorNoise = false;
    std::uint64_t noiseSeed = 0;
};

/// Keys of the world's settings.
Schema embeddedProperties();

std::unique_ptr<Engine> makeEmbeddedEngine(const EmbeddedOptions& options);
std::unique_ptr<Engine> makeEmbeddedEngine(const Settings& world, RunContext& context);

} // namespace simwright::racing
