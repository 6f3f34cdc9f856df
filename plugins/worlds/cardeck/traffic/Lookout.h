#pragma once

#include "Driver.h"

// What a driver sees standing in the way.
namespace simwright::cardeck {

struct Obstruction {
    /// Where the vehicle's front is, along its route, when it first touches.
    double front = 0;
    const Occupant* occupant = nullptr;
};

/// The first thing that the vehicle would touch, where it is now, on its route up to `until`.
std::optional<Obstruction> firstObstruction(const Fleet& fleet, const Driver& driver, double until);

/// Whether a stretch of another route is free of all but people and vehicles that will move on.
bool isPassable(const Fleet& fleet, const Driver& driver, const Route& route, double from, double until);

/// Whether another vehicle is in a volume.
bool hasOtherVehicle(const Fleet& fleet, const Driver& driver, const Volume& volume);

} // namespace simwright::cardeck
