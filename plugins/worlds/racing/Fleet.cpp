#include "Fleet.h"

#include "racing/engine/GridSlot.h"

#include <algorithm>

namespace simwright::racing {
namespace {

constexpr double gridToLine = 25;
constexpr double carSpacing = 10;

double parkingStation(int slot)
{
    return -gridToLine - carSpacing * slot;
}

} // namespace

Fleet::Fleet(const Programme& programme, Scenery& scenery) : paths_(programme.cars.size())
{
    const Track* track = programme.races[programme.firstRace].track.get();
    const auto racers = static_cast<int>(std::ranges::count(programme.cars, false, &Competitor::isReference));
    for (int car = 0, place = 0; car < std::ssize(paths_); ++car) {
        const Competitor& competitor = programme.cars[car];
        // The engine may not be asked before the run, so this is the grid in the scenario's order.
        if (track && competitor.isReference) {
            paths_[car].put(parkedAt(*track, parkingStation(car)));
        } else if (track) {
            const GridSlot slot = gridSlot(*track, place++, racers);
            paths_[car].put(standingAt(*track, -slot.beforeLine, slot.offset));
        }
        for (const BodyId body :
             scenery.addCar(competitor.id, car, competitor.item(), paths_[car].at(0, 1).pose)) {
            const auto index = static_cast<std::size_t>(body);
            carOf_.resize(std::max(carOf_.size(), index + 1));
            carOf_[index] = car;
        }
    }
}

void Fleet::lineUp(const RaceControl& control)
{
    const Heat& heat = control.heat();
    for (int car = 0; car < std::ssize(paths_); ++car)
        paths_[car].put(heat.setup.track ? parkedAt(*heat.setup.track, parkingStation(car)) : Placement{});
    const std::span<const CarState> cars = control.cars();
    isParked_.assign(cars.size(), true);
    for (std::size_t slot = 0; slot < cars.size(); ++slot) {
        if (cars[slot].isObserved) {
            paths_[heat.carNumbers[slot]].put(cars[slot].placement);
            isParked_[slot] = false;
        }
    }
}

void Fleet::follow(const RaceControl& control)
{
    const Heat& heat = control.heat();
    const std::span<const CarState> cars = control.cars();
    for (int slot = 0; slot < std::ssize(isParked_); ++slot) {
        if (isParked_[slot])
            continue;
        const int car = heat.carNumbers[slot];
        CarPath& path = paths_[car];
        if (control.hasMoved() && control.isRacing(slot)) {
            path.moveTo(cars[slot].placement);
        } else if (control.hasMoved() && heat.setup.track) {
            path.put(parkedAt(*heat.setup.track, parkingStation(car)));
            isParked_[slot] = true;
        } else {
            path.put({path.last().position, path.last().rollPitchYaw});
        }
    }
}

} // namespace simwright::racing
