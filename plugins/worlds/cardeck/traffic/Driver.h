#pragma once

#include "Occupancy.h"
#include "Route.h"

#include "cardeck/site/Journey.h"
#include "cardeck/site/VehicleState.h"

namespace simwright::cardeck {

/// In m/s².
namespace driving {
constexpr double acceleration = 1.5;
constexpr double braking = 2.5;
constexpr double hardestBraking = 8;
} // namespace driving

/// What keeps a driver from going farther.
enum class Hindrance { None, RouteEnd, Signal, Merge, Halt, Vehicle, Person, Structure, Ramp };

struct Limit {
    /// The farthest that its front may go, along its route.
    double front = std::numeric_limits<double>::infinity();
    Hindrance cause = Hindrance::None;
    VehicleId blocker{};
};

/// One vehicle and the mind at its wheel.
struct Driver {
    struct Stop {
        double front = 0;
        Time length{};
    };

    VehicleId id{};
    Journey journey;
    Sections sections;
    std::array<Occupancy::Slot, 2> places{};

    Route route;
    /// Along the route.
    double front = 0;
    double speed = 0;
    Limit limit;
    double mergeLimit = std::numeric_limits<double>::infinity();
    /// The entrance that it heads for, once a light has released it.
    std::optional<DoorId> door;
    /// The halts ahead in its lane, the nearest last.
    std::vector<Stop> stops;
    bool ignoresSignals = false;
    /// It has set off to leave the ship, and minds no lane's signals any more.
    bool isLeaving = false;

    Time lastMoved{};
    Time nextLook{};
    /// It is not stepped until something changes for it.
    bool isAsleep = false;
    bool wasReportedStuck = false;

    const Build& build() const { return journey.booking.build; }
    double rear() const { return front - build().length; }

    /// The ends of a section follow the route, so that a trailer cuts a corner as a real one does.
    Volume volumeAt(const Route& way, double atFront, const Section& section) const
    {
        Footprint footprint = Footprint::between(way.path().pointAt(atFront - section.rear),
                                                 way.path().pointAt(atFront - section.front), build().width);
        footprint.halfLength = section.length() / 2;
        return Volume::standing(footprint, build().height);
    }
};

/// All vehicles, as they are and as their drivers think.
struct Fleet {
    List<VehicleId, Driver> drivers;
    List<VehicleId, VehicleState> states;
    Occupancy occupancy;
};

} // namespace simwright::cardeck
