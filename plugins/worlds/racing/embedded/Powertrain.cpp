#include "racing/embedded/Powertrain.h"

namespace simwright::racing {
namespace {

constexpr double perRpm = pi / 30;
constexpr double throttleInShift = 0.1;

} // namespace

Powertrain::Powertrain(const CarSetup& car)
    : car_(car), idle_(car.idleRpm * perRpm), limit_(car.revLimitRpm * perRpm), speed_(idle_)
{
}

void Powertrain::select(int gear, double clutch, double axleSpeed)
{
    if (gear == gear_ || gear < -1 || gear > int(car_.gears.size()))
        return;
    gear_ = gear;
    ratio_ = car_.finalDrive * (gear > 0 ? car_.gears[gear - 1] : gear * car_.reverseGear);
    shiftLeft_ = gear == 0 ? 0 : car_.shiftTime;
    locked_ = false;
    // With no foot on the clutch, the gearbox matches the engine's speed by itself.
    if (gear != 0 && clutch == 0)
        setSpeed(axleSpeed * ratio_);
}

double Powertrain::engineTorque(double throttle) const
{
    const double thousands = speed_ * (0.001 / perRpm);
    const int below = std::min(int(thousands), int(car_.torque.size()) - 2);
    const double full = Taper{car_.torque[below], car_.torque[below + 1]}.at(thousands - below);
    const double drag = car_.engineBraking * (speed_ - idle_) / (10000 * perRpm - idle_);
    return full * (throttle * (1 + drag) - drag);
}

Powertrain::Output Powertrain::step(double throttle, double clutch, double axleSpeed, double seconds)
{
    const bool shifting = shiftLeft_ > seconds / 2;
    if (shifting)
        shiftLeft_ -= seconds;
    const double capacity = shifting || gear_ == 0 ? 0 : car_.clutchTorque * (1 - clutch);
    const double gearboxSpeed = axleSpeed * ratio_;
    if (capacity > 0 && clutch == 0) {
        locked_ = true;
        setSpeed(gearboxSpeed);
    }
    double torque = engineTorque(shifting ? std::min(throttle, throttleInShift) : throttle);
    if (capacity == 0 || (clutch > 0 && (std::abs(torque) > capacity || gearboxSpeed < idle_)))
        locked_ = false;

    if (locked_) {
        if (gearboxSpeed >= limit_)
            torque = std::min(torque, 0.0);
        work_ += std::max(torque, 0.0) * speed_ * seconds;
        return {torque * ratio_ * car_.efficiency,
                gearboxSpeed > idle_ ? car_.engineInertia * ratio_ * ratio_ : 0};
    }

    // A slipping clutch pulls the engine towards the gearbox's speed, as hard as it can.
    const double toMatch = torque + (speed_ - std::max(gearboxSpeed, idle_)) * car_.engineInertia / seconds;
    const double carried = std::clamp(toMatch, -capacity, capacity);
    locked_ = capacity > 0 && carried == toMatch;
    const double before = speed_;
    setSpeed(speed_ + (torque - carried) * seconds / car_.engineInertia);
    work_ += std::max(carried * seconds + car_.engineInertia * (speed_ - before), 0.0) * speed_;
    return {carried * ratio_ * car_.efficiency, 0};
}

void Powertrain::follow(double axleSpeed)
{
    if (locked_)
        setSpeed(axleSpeed * ratio_);
}

} // namespace simwright::racing
