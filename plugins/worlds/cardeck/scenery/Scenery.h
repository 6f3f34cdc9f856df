#pragma once

#include "cardeck/site/Layout.h"
#include "cardeck/site/VehicleState.h"

#include <simwright/World.h>

// How the world looks, to users and to sensors. The level of a deck has the number of its DeckId.
namespace simwright::cardeck {

constexpr LevelId levelOf(DeckId deck)
{
    return static_cast<LevelId>(deck);
}

/// The static bodies, which do not depend on the loading end: floors, walls, pillars, and the hull.
std::vector<Body> structureOf(const Layout& layout);

/// What sensors do not see: lane markings, captions, doors, zones, the sea, the port and the superstructure.
Shapes markingsOf(const Layout& layout);

/// A driven body for each section, in the order of sectionsOf. Its origin is on the floor under the middle of
/// the section, and it faces +X. `paint` picks its colour.
std::vector<Body> vehicleBodies(const Booking& vehicle, std::uint64_t paint);

/// A driven body whose origin is between its feet.
Body personBody(double height);

/// A driven body that is level at the pose of identity, with its hinge at the origin and its foot on +X.
/// The surface that vehicles drive on is at z = 0.
Body rampBody(double length, double width);

using Looks = std::shared_ptr<const std::vector<ControlState>>;

/// States in the order of LedColor, of Aspect, and red then green. +X is the direction of travel.
Looks ledLooks();
Looks signLooks();
Looks trafficLightLooks();

} // namespace simwright::cardeck
