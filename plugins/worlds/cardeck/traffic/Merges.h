#pragma once

#include "Driver.h"

#include <deque>
#include <map>
#include <variant>

namespace simwright::cardeck {

/// Where ways join, drivers go in the order in which they came, so that no two wait for each other.
class Merges {
public:
    /// The point where the port's queues have merged, an exit, or the start of a lane.
    using Point = std::variant<std::monostate, DoorId, LaneId>;

    /// The driver's way to the point runs from `start` to `end` along its route.
    void join(const Point& point, VehicleId vehicle, double start, double end);
    /// For a driver who has chosen another way, or left the scene.
    void leave(VehicleId vehicle);
    /// Sets Driver::mergeLimit.
    void giveWay(Fleet& fleet);

private:
    struct Ticket {
        VehicleId vehicle;
        double start;
        double end;
    };

    std::map<Point, std::deque<Ticket>> lines_;
    std::vector<VehicleId> limited_;
};

} // namespace simwright::cardeck
