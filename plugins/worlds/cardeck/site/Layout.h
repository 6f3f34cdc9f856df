#pragma once

#include "Footprint.h"

#include <simwright/Settings.h>
#include <simwright/cardeck/Signals.h>

namespace simwright::cardeck {

/// A pillar, or one straight piece of a wall. It reaches from the floor to the deck's clearance.
struct Obstacle {
    enum class Kind { Wall, Pillar };

    Kind kind = Kind::Wall;
    DeckId deck{};
    Footprint footprint;
    QString item;
};

/// A part of a deck with a lower ceiling.
struct Zone {
    DeckId deck{};
    Footprint footprint;
    double clearance = 0;
    QString item;
};

/// The roads ashore. Each is a centre line in the direction of travel.
struct Port {
    static constexpr double laneWidth = 3.4;
    static constexpr double shortestQueue = 40;

    double quayZ = 0;
    /// From the back of each queue to its light.
    List<LoadingLaneId, Path> queues;
    /// From each light to the point where all queues have merged.
    List<LoadingLaneId, Path> merges;
    /// From that point to an entrance, or from an exit to where vehicles leave the scene.
    List<DoorId, Path> roads;
};

/// How the signals stand at the start.
struct FirstSignals {
    List<LaneId, bool> open;
    List<LedId, LedColor> leds;
    List<SignId, Aspect> signs;
    List<LoadingLaneId, Light> lights;
};

/// The ellipse ahead of a driver in which LEDs are seen.
struct FieldOfView {
    double length = 0;
    double width = 0;
};

/// The site, with what only the world needs to know of it.
struct Layout {
    Site site;
    std::vector<Obstacle> obstacles;
    std::vector<Zone> zones;
    /// Empty unless the scenario has a ship and a port.
    std::optional<Port> port;
    FirstSignals first;
    FieldOfView view;
    /// How long each ramp takes to move.
    List<LaneId, Time> rampTravel;
};

/// From the world's settings. Ids do not depend on `loadingEnd`. Throws InputError.
Layout readLayout(const Settings& world, ShipEnd loadingEnd);

/// The objects of one type, in the scenario's order.
std::vector<Settings> objectsOf(const Settings& world, const QString& type);

} // namespace simwright::cardeck
