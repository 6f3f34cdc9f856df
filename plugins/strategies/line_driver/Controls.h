#pragma once

#include "Situation.h"

namespace simwright::racing {

/// Where the car should be now, and how it should move.
struct Aim {
    double offset = 0;
    double heading = 0;
    /// A moment ahead, since the car takes that long to answer.
    double curvature = 0;
    double speed = 0;
    double acceleration = 0;
};

/// Wheel, pedals and gears: turns aims into actions.
class Controls {
public:
    explicit Controls(CarFigures car) : car_(std::move(car)) {}

    Action follow(const Aim& aim, const Situation& now, const Sensors& sensors);

private:
    double steerFor(const Aim& aim, const Situation& now);
    int gearFor(const Situation& now);
    void workPedals(Action& action, const Aim& aim, const Situation& now, const Sensors& sensors);
    /// Whether to back away from whatever holds the car.
    bool reverses(const Aim& aim, const Situation& now, const Sensors& sensors);

    CarFigures car_;
    /// The steering that it has learnt to add, in radians.
    double trim_ = 0;
    int gear_ = 1;
    double sinceShift_ = 0;
    /// What traction control and the anti-lock brakes let through, from 0 to 1.
    double throttleShare_ = 1;
    double brakeShare_ = 1;
    double stuckFor_ = 0;
    double reverseLeft_ = 0;
};

} // namespace simwright::racing
