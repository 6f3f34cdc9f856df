#pragma once

#include <simwright/cardeck/Site.h>

namespace simwright::cardeck {

/// What the drawings say about one parking lane.
struct Berth {
    /// How far it lies to starboard of the centre line.
    double offset = 0;
    /// The decks on the way to it, its own included.
    std::vector<DeckId> decks;
    /// The lanes beyond a ramp that cannot come down once a vehicle is parked here.
    std::vector<LaneId> cutsOff;
    /// How full it would be if each vehicle were spread over all the lanes that take it. A lane that takes
    /// more vehicles than another is in more demand.
    double demand = 0;
};

/// Which vehicle can get where, whatever the order of loading.
class Access {
public:
    Access(const Site& site, const CheckInList& vehicles);

    const Berth& berth(LaneId lane) const { return berths_[lane]; }
    /// The lanes that take a vehicle, those in least demand first.
    const std::vector<LaneId>& lanesFor(VehicleId vehicle) const { return lanes_[vehicle]; }

private:
    List<LaneId, Berth> berths_;
    List<VehicleId, std::vector<LaneId>> lanes_;
};

/// Whether a vehicle can be guided into a lane that has `free` metres left.
bool hasRoom(const Site& site, const Lane& lane, double free, const Booking& vehicle);

/// Why no lane takes a vehicle, for one whose Access::lanesFor is empty.
QString whyNoLane(const Site& site, const Booking& vehicle);

} // namespace simwright::cardeck
