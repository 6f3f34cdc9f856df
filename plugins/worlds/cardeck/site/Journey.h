#pragma once

#include <simwright/cardeck/Site.h>

namespace simwright::cardeck {

/// A halt that a driver makes, whatever the signals say.
struct Halt {
    /// It stops with its middle level with this point, if the point is in its lane.
    Vec3 point;
    Time length{};
};

/// A halt in whichever lane the driver parks in.
struct Pause {
    /// Where, as a share of the lane's length.
    double share = 0;
    Time length{};
};

/// How one vehicle comes in, and how it is driven.
struct Journey {
    Booking booking;
    /// With one of these, its front is at the start of that lane, or at that door, at its check-in time, or
    /// as soon as there is room. With neither, it queues in its loading lane.
    std::optional<LaneId> lane;
    std::optional<DoorId> door;
    /// In m/s.
    double speed = 0;
    std::vector<Halt> halts;
    /// It takes the lane beside the one that the signals lead it to.
    bool strays = false;
    QString item;
    std::optional<Pause> pause;
};

} // namespace simwright::cardeck
