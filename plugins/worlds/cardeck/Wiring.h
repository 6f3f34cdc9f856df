#pragma once

#include <simwright/World.h>
#include <simwright/cardeck/Site.h>

namespace simwright::cardeck {

/// The decks as levels and mounts, and what the ship's wiring does to the readings of the sensors on them.
class Wiring {
public:
    Wiring(WorldContext& context, const Settings& world, const Site& site);

    /// Breaks the scenario's share of the sensors. Call it when they exist.
    void breakSensors(double percent) const;
    void setNoise(double percent) const;

private:
    WorldContext& context_;
    QStringList mounts_;
};

} // namespace simwright::cardeck
