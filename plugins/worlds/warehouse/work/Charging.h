#pragma once

#include "Batteries.h"
#include "warehouse/layout/Zones.h"

#include <map>

namespace simwright::warehouse {

enum class Supply {
    Enough,
    /// It delivers the item that it has on board first.
    Low,
    /// It waits at home for a charger, so that the queue is in nobody's way.
    Queueing,
    Approaching,
    Charging,
    Flat,
};

/// Sends robots with a low battery to the chargers, one to a cell, first come first served.
class Charging {
public:
    struct Change {
        RobotId robot = RobotId::None;
        Supply supply{};
    };

    Charging(const Layout& layout, Batteries& batteries, Dispatcher& dispatcher, Distances& distances);

    /// After a step of this length.
    std::vector<Change> follow(Time length, std::span<const Progress> progress);
    /// Replaces the errands of the robots that charge, and of those whose home is a charger in use.
    void steer(Time now, std::span<Errand> errands) const;

    Supply supplyOf(RobotId robot) const { return clients_[robot].supply; }
    int chargesOf(RobotId robot) const { return clients_[robot].charges; }

private:
    struct Client {
        Supply supply = Supply::Enough;
        CellId charger = CellId::None;
        int charges = 0;
    };

    Supply advance(RobotId robot, Time length, const Progress& progress);
    void serveQueue(std::span<const Progress> progress, std::vector<Change>& changes);
    void leaveCharger(RobotId robot);
    bool canUse(RobotId robot, CellId charger) const;
    CellId parkingFor(RobotId robot) const;

    const Layout& layout_;
    Batteries& batteries_;
    Dispatcher& dispatcher_;
    Distances& distances_;
    std::optional<Zones> zones_;
    /// Each charger's cell, and the robot that it is kept for.
    std::map<CellId, RobotId> chargers_;
    std::size_t chargersInUse_ = 0;
    List<RobotId, Client> clients_;
    std::vector<RobotId> queue_;
};

} // namespace simwright::warehouse
