#pragma once

#include "racing/embedded/CarSetup.h"

namespace simwright::racing {

/// Engine, clutch and gearbox. Speeds are in rad/s, and the axle's is the mean of the rear wheels'.
class Powertrain {
public:
    /// What the rear axle feels.
    struct Output {
        double torque = 0;
        double inertia = 0;
    };

    explicit Powertrain(const CarSetup& car);

    /// A gear that the car lacks is ignored.
    void select(int gear, double clutch, double axleSpeed);
    Output step(double throttle, double clutch, double axleSpeed, double seconds);
    /// After the axle has taken a step's torque.
    void follow(double axleSpeed);

    int gear() const { return gear_; }
    double engineSpeed() const { return speed_; }
    /// The joules that the engine has delivered.
    double work() const { return work_; }

private:
    double engineTorque(double throttle) const;
    void setSpeed(double speed) { speed_ = std::clamp(speed, idle_, limit_); }

    const CarSetup& car_;
    double idle_;
    double limit_;
    double speed_;
    int gear_ = 0;
    double ratio_ = 0;
    double shiftLeft_ = 0;
    bool locked_ = false;
    double work_ = 0;
};

} // namespace simwright::racing
