#pragma once

#include "Driver.h"
#include "SignalBoard.h"

namespace simwright::cardeck {

/// The room that walls, pillars, low ceilings and ramps take from vehicles.
class Structure {
public:
    Structure(const Layout& layout, const SignalBoard& board, Occupancy& occupancy);

    /// Moves the ramps that have been told to and have nobody on or under them.
    void moveRamps(SignalBoard& board, Fleet& fleet, Time length) const;

private:
    const Layout& layout_;
    std::vector<std::pair<LaneId, Occupancy::Slot>> ramps_;
};

} // namespace simwright::cardeck
