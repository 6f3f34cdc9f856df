#pragma once

#include <simwright/cardeck/Path.h>
#include <simwright/cardeck/Vehicle.h>

// What the ship's own system knows before loading: the drawings, with nothing that moves.
// Points are in the world frame, whose Y runs to port. `toShipFrame` gives the ship's own.
namespace simwright::cardeck {

/// x towards the bow and y towards starboard, from the stern's port corner. It is its own inverse.
constexpr Vec3 toShipFrame(const Vec3& point)
{
    return {point.x, 0 - point.y, point.z};
}

enum class ShipEnd { Bow, Stern };

struct Ship {
    double length = 0;
    double beam = 0;
    double displacementKg = 0;
    double metacentricHeight = 0;

    /// How far a point lies to starboard of the centre line.
    double offsetOf(const Vec3& point) const { return -point.y - beam / 2; }
    /// In degrees to starboard, for a sum of mass times offset in kg m.
    double heelDeg(double moment) const
    {
        return degrees(std::atan(moment / (displacementKg * metacentricHeight)));
    }
};

struct Deck {
    /// Also the name of its mount.
    QString id;
    QString name;
    double floorZ = 0;
    double clearance = 0;
    /// Its corners, at floor height.
    std::vector<Vec3> outline;
    /// The scenario path of the object, here and below.
    QString item;
};

enum class LaneUse {
    Parking,
    /// It leads to whatever green LED a driver sees from its end, or else off the site.
    Through,
    /// A through lane from one deck to another, which can be raised out of the way.
    Ramp,
};

struct Lane {
    QString id;
    LaneUse use = LaneUse::Parking;
    /// The decks at its start and its end, which differ only for a ramp.
    DeckId deck{};
    DeckId endDeck{};
    /// Its centre line on the floor, in the direction of travel.
    Path path;
    double width = 0;
    /// The lowest that its ceiling gets.
    double clearance = 0;
    ClassSet classes;
    /// In the direction of travel.
    std::vector<LedId> leds;
    /// The sign over its start, which has the lane's id.
    SignId sign{};
    /// The lanes and ramps that a driver takes to reach it from a door, in order. They must show green too.
    std::vector<LaneId> via;
    /// The ramps that a driver takes from its end to a way out, in order.
    std::vector<LaneId> exitVia;
    /// The ramps that stand in the way in, and in the way out, unless they are raised.
    std::vector<LaneId> blockedBy;
    std::vector<LaneId> exitBlockedBy;
    /// The deck whose door leads to it. Empty if no door does.
    std::optional<DeckId> doorDeck;
    QString item;

    bool fits(const Booking& vehicle) const
    {
        return vehicle.build.height <= clearance && vehicle.build.width <= width;
    }
};

struct Led {
    /// The lane's id and its number from the lane's first point: "d5l3_7".
    QString id;
    LaneId lane{};
    double along = 0;
    Vec3 position;
};

struct Sign {
    QString id;
    LaneId lane{};
    double along = 0;
    Vec3 position;
    QString item;
};

struct Door {
    QString id;
    DeckId deck{};
    Vec3 position;
    /// The direction of travel through it.
    Vec3 direction;
    double width = 0;
    /// Otherwise it is an exit.
    bool isEntrance = true;
    QString item;
};

/// A queue ashore, with a traffic light and a display that names a deck.
struct LoadingLane {
    QString id;
    ClassSet classes;
    QString item;
};

struct Site {
    /// Empty for a garage.
    std::optional<Ship> ship;
    /// Vehicles come in at this end, and leave at the other.
    ShipEnd loadingEnd = ShipEnd::Bow;
    /// From the lowest up.
    List<DeckId, Deck> decks;
    List<LaneId, Lane> lanes;
    List<LedId, Led> leds;
    List<SignId, Sign> signs;
    List<DoorId, Door> doors;
    List<LoadingLaneId, LoadingLane> loadingLanes;
    /// The room that a driver leaves when parking behind another.
    double parkingGap = 0;
};

/// The id of the item that has this name.
template <class Id, class Item>
std::optional<Id> findNamed(const List<Id, Item>& items, const QString& name)
{
    const auto found = std::ranges::find(items, name, &Item::id);
    return found == items.end() ? std::nullopt : std::optional(static_cast<Id>(found - items.begin()));
}

} // namespace simwright::cardeck
