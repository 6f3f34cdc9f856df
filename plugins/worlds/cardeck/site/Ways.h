#pragma once

#include "Layout.h"

// The geometry of getting about a deck: curves, headroom and sight.
namespace simwright::cardeck {

/// What a deck takes from the clearance below it: its floor, and the sensors under that.
constexpr double deckDepth = 0.4;

/// A place and a level direction of unit length.
struct Bearing {
    Vec3 point;
    Vec3 direction;
};

Bearing bearingAt(const Path& path, double along);

/// A smooth curve that leaves one bearing and joins another. It runs straight for the first `leadOut` and the
/// last `runIn` metres, so that a trailer does not cut across the next lane.
Path curveBetween(const Bearing& from, const Bearing& to, double leadOut = 0, double runIn = 0);

/// What a driver steers along, from a door or a lane to a door or a lane.
struct WayPoint {
    Bearing bearing;
    /// Other vehicles may be parked close on both sides.
    bool isBetweenLanes = false;
};

/// Empty where `to` cannot be reached without turning back or leaving the deck.
std::optional<Path> linkBetween(const Deck& deck, const WayPoint& from, const WayPoint& to);

WayPoint wayPointOf(const Door& door);
WayPoint startOf(const Lane& lane);
WayPoint endOf(const Lane& lane);

bool isInside(const std::vector<Vec3>& outline, const Vec3& point);

/// The height of the highest vehicle that fits at a point, or all along a path.
double clearanceAt(const Layout& layout, DeckId deck, const Vec3& point);
double clearanceAlong(const Layout& layout, DeckId deck, const Path& path);

/// Whether a strip of this width along a path touches a footprint.
bool touches(const Path& path, double width, const Footprint& footprint);

/// The floor that a ramp covers on the lower of its decks.
Footprint footprintOf(const Lane& ramp);
DeckId lowerDeckOf(const Lane& ramp);

/// Whether a point is inside the driver's ellipse, with no wall or pillar of the deck between.
bool isInSight(const Layout& layout, DeckId deck, const Bearing& eye, const Vec3& point);

} // namespace simwright::cardeck
