#pragma once

#include "Outflow.h"

namespace simwright::cardeck {

/// Empties the ship. Vehicles are let go only while the ship stays level whichever of them leaves first.
class Unloading {
public:
    /// `cargo` holds the masses that were sent to each lane, from its far end.
    Unloading(const Site& site, const Rules& rules, Board& board,
              const List<LaneId, std::vector<double>>& cargo, const Picture& picture);

    void control(const Situation& situation, Signals& signalling);

private:
    /// Moves the ramps for the lanes whose turn has come.
    void startLanes(Signals& signalling);
    void callVehicles(const Situation& situation, const Signals& signalling);

    const Site& site_;
    const Rules& rules_;
    Board& board_;
    std::vector<Outflow> waiting_;
    std::vector<Outflow> started_;
    Time nextLook_{};
};

} // namespace simwright::cardeck
