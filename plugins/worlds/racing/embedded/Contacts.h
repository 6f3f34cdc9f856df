#pragma once

#include "racing/embedded/Car.h"

// Contacts are resolved by impulses after each tick. Damage grows with the square of the closing speed.
namespace simwright::racing {

void meetBarriers(Car& car, const Track& track, const CarSetup& setup);

/// `seconds` is how long they have moved since they were last apart.
void meetEachOther(Car& a, Car& b, const CarSetup& setup, double seconds);

} // namespace simwright::racing
