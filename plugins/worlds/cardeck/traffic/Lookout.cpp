#include "Lookout.h"

namespace simwright::cardeck {
namespace {

using Occupants = std::vector<const Occupant*>;

/// What lies near a stretch of a route, without the vehicle itself and the ramps that it drives on.
Occupants& occupantsNear(const Fleet& fleet, const Driver& driver, const Route& route, double from,
                         double until)
{
    const Build& build = driver.build();
    const Route::Extent extent = route.extent(from - build.length, until);
    // On a curve, a section is a little longer than the chord between its ends.
    const double overhang = extent.footprint.halfWidth > 0.01 ? 0.4 : 0.01;
    Occupants& near = fleet.occupancy.within(
        {extent.footprint.grown(build.width / 2 + overhang), extent.lowest, extent.highest + build.height});
    std::erase_if(near, [&](const Occupant* each) {
        return (each->kind == Occupant::Kind::Vehicle && static_cast<VehicleId>(each->index) == driver.id) ||
               (each->kind == Occupant::Kind::Ramp &&
                route.takes(static_cast<LaneId>(each->index), driver.rear() - 1));
    });
    return near;
}

const Occupant* touched(const Occupants& near, const Driver& driver, const Route& route, double front)
{
    for (const Section& section : driver.sections) {
        const Volume volume = driver.volumeAt(route, front, section);
        for (const Occupant* each : near) {
            if (each->volume.overlaps(volume))
                return each;
        }
    }
    return nullptr;
}

std::optional<Obstruction> sweep(const Occupants& near, const Driver& driver, const Route& route, double from,
                                 double until)
{
    // A corner that swings past a pillar between two looks could be missed, so they are close.
    const double stride = std::min(0.5, driver.build().length / 2);
    constexpr double precision = 0.002;
    for (double free = from; !near.empty() && free < until; free += stride) {
        double blocked = std::min(free + stride, until);
        const Occupant* found = touched(near, driver, route, blocked);
        if (!found)
            continue;
        while (blocked - free > precision) {
            const double middle = (free + blocked) / 2;
            const Occupant* nearer = touched(near, driver, route, middle);
            (nearer ? blocked : free) = middle;
            found = nearer ? nearer : found;
        }
        return Obstruction{free, found};
    }
    return std::nullopt;
}

} // namespace

std::optional<Obstruction> firstObstruction(const Fleet& fleet, const Driver& driver, double until)
{
    return sweep(occupantsNear(fleet, driver, driver.route, driver.front, until), driver, driver.route,
                 driver.front, until);
}

bool isPassable(const Fleet& fleet, const Driver& driver, const Route& route, double from, double until)
{
    Occupants& near = occupantsNear(fleet, driver, route, from, until);
    std::erase_if(near, [&](const Occupant* each) {
        return each->kind == Occupant::Kind::Person ||
               (each->kind == Occupant::Kind::Vehicle &&
                !fleet.states[static_cast<VehicleId>(each->index)].isParked);
    });
    return !sweep(near, driver, route, from, until);
}

bool hasOtherVehicle(const Fleet& fleet, const Driver& driver, const Volume& volume)
{
    return std::ranges::any_of(fleet.occupancy.within(volume), [&](const Occupant* each) {
        return each->kind == Occupant::Kind::Vehicle && static_cast<VehicleId>(each->index) != driver.id;
    });
}

} // namespace simwright::cardeck
