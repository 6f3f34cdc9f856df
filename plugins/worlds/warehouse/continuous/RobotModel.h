#pragma once

#include "warehouse/continuous/Ramp.h"
#include "warehouse/drive/RobotBodies.h"

namespace simwright::warehouse {

/// The settings "robot.safety", in metres and seconds.
struct Safety {
    double margin = 0;
    double sideMargin = 0;
    double reaction = 0;
    double walkingSpeed = 0;
    double passingSpeed = 0;
    double personWidth = 0;
    double mapTolerance = 0;
    double rangerHalfAngle = 0;
    Time memory{};
    /// Zero: never.
    Time sensorTimeout{};
    Time blockedAfter{};
    Time blockedFor{};
};

/// What all robots of a run have in common.
struct RobotModel {
    RobotSize size;
    Limits driving;
    Limits turning;
    double delaysPerSecond = 0;
    double meanDelay = 0;
    Safety safety;
    /// The robots are kept apart by reservation, and need not take each other for strangers.
    bool knowsTheFleet = true;

    double radius() const { return size.diameter / 2; }
    double brakingDistance(double speed) const { return speed * speed / (2 * driving.braking); }
    /// The gap that a robot needs to stop short of someone who walks towards it, and was seen `age` ago.
    double fieldLength(double speed, double age) const;
    /// Nothing beyond this gap bears on its speed.
    double longestField(double age) const;
    /// The inverse of `fieldLength`, and 0 for a gap that allows no speed.
    double speedWithin(double gap, double age) const;
    /// The speed from which it can stop within `distance`, on a reading that is `age` old.
    double speedToStopIn(double distance, double age) const;
    /// The speed from which it can stop for someone who was hidden between two beams this far apart.
    double speedWithBeamsApart(double angle) const;
};

/// From the world's settings. Throws InputError if a robot does not fit into a cell.
RobotModel readRobotModel(const Settings& world, double cellSize, bool knowsTheFleet);

} // namespace simwright::warehouse
