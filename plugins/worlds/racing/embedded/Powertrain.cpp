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
    // Unless the driver works the clutch, the gearbox cuts the drive and matches the engine's speed by
    // itself.
    const bool automatic = gear != 0 && clutch == 0;
    shiftLeft_ = automatic ? car_.shiftTime : 0;
    if (automatic)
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
    const bool open = shifting || gear_ == 0;
    const double gearboxSpeed = axleSpeed * ratio_;
    locked_ = !open && clutch == 0;
    follow(axleSpeed);
    double torque = engineTorque(shifting ? std::min(throttle, throttleInShift) : throttle);
    if (locked_) {
        if (gearboxSpeed >= limit_)
            torque = std::min(torque, 0.0);
        work_ += std::max(torque, 0.0) * speed_ * seconds;
        // As in TORCS's recorded runs, the wheels feel the engine's inertia through the final drive alone.
        return {torque * ratio_ * car_.efficiency,
                gearboxSpeed > idle_ ? car_.engineInertia * car_.finalDrive * car_.finalDrive : 0};
    }

    // A slipping clutch carries a torque in proportion to its slip. Both of its sides step implicitly.
    const double bite = (1 - clutch) * (1 - clutch);
    const double damping = open ? 0 : car_.clutchDamping * bite * bite;
    const double response = seconds / car_.engineInertia;
    const double stiffness = damping / (1 + damping * response);
    const double carried =
        stiffness * (std::min(speed_ + torque * response, limit_) - std::max(gearboxSpeed, idle_));
    const double before = speed_;
    setSpeed(speed_ + (torque - carried) * response);
    work_ += std::max(carried * seconds + car_.engineInertia * (speed_ - before), 0.0) * speed_;
    return {carried * ratio_ * car_.efficiency, stiffness * ratio_ * ratio_ * seconds};
}

void Powertrain::follow(double axleSpeed)
{
    if (locked_)
        setSpeed(axleSpeed * ratio_);
}

} // namespace simwright::racing
