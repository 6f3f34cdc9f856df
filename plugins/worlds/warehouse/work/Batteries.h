#pragma once

#include "Dispatcher.h"

namespace simwright::warehouse {

/// The world's "battery" group.
Property batteryProperties();

/// Counts the energy that each robot uses, and the charge that is left.
class Batteries {
public:
    /// Throws InputError.
    Batteries(const Settings& group, std::size_t robots);

    /// Otherwise energy is counted, but never runs out.
    bool canRunOut() const { return canRunOut_; }
    /// For the motion of a step of this length, with the loads of its start.
    void drain(Time length, std::span<const Progress> progress, const Dispatcher& dispatcher);
    void lift(RobotId robot) { use(packs_[robot], liftJ_); }
    void charge(RobotId robot, Time length);

    /// From 0 to 1.
    double level(RobotId robot) const { return std::max(packs_[robot].storedJ, 0.0) / capacityJ_; }
    bool isFlat(RobotId robot) const { return canRunOut_ && packs_[robot].storedJ <= 0; }
    bool isLow(RobotId robot) const { return level(robot) < lowLevel_; }
    bool isCharged(RobotId robot) const { return level(robot) >= chargedLevel_; }
    Time timeToCharge(RobotId robot) const;
    double usedWh(RobotId robot) const { return packs_[robot].usedJ / 3600; }

private:
    struct Pack {
        double storedJ = 0;
        double usedJ = 0;
        double metresDriven = 0;
        double radiansTurned = 0;
        double speed = 0;
    };

    void use(Pack& pack, double joules) const;

    bool canRunOut_;
    double capacityJ_;
    double lowLevel_;
    double chargedLevel_;
    double chargeW_;
    double idleW_;
    double driveJPerM_;
    double turnJPerRad_;
    double liftJ_;
    double robotKg_;
    double itemKg_;
    double efficiency_;
    List<RobotId, Pack> packs_;
};

} // namespace simwright::warehouse
