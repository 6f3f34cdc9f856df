#include "Controls.h"

namespace simwright::racing {
namespace {

/// How briskly the car returns to its line, in rad/s.
constexpr double returnRate = 2.5;
/// The steepest angle at which it does so.
constexpr double steepestReturn = 0.5;
/// The front wheels' angle beyond the geometric one, at the limit of grip.
constexpr double understeer = 0.02;
/// Radians of steering for each rad/s that the car turns too slowly.
constexpr double yawDamping = 0.08;
/// A lasting lack of turn adds steering at this rate, which fades at the second, in 1/s.
constexpr double trimRate = 0.6;
constexpr double trimFade = 2;
/// A tyre gives little more beyond this slip angle.
constexpr double mostFrontSlip = 0.22;

/// The acceleration asked for each m/s that the car is too slow.
constexpr double speedGain = 4;
/// In m/s², if the tyres could pass it on.
constexpr double fullBraking = 40;
/// Slips are shares of the car's speed.
constexpr double mostSpin = 0.14;
constexpr double mostLock = 0.14;
/// The sideslip at which the pedals begin to ease off, and at which they are released.
constexpr double slideBegins = 0.07;
constexpr double slideIsFull = 0.18;

constexpr double launchClutch = 0.6;
constexpr double leastTimeInGear = 0.4;

} // namespace

Action Controls::follow(const Aim& aim, const Situation& now, const Sensors& sensors)
{
    if (reverses(aim, now, sensors))
        return {.accel = 0.35, .steer = std::clamp(-3 * sensors.angle, -1.0, 1.0), .gear = -1};
    Action action{.steer = steerFor(aim, now), .gear = gearFor(now)};
    workPedals(action, aim, now, sensors);
    return action;
}

double Controls::steerFor(const Aim& aim, const Situation& now)
{
    const double speed = std::max(now.speed, 10.0);
    const double approach = std::clamp(returnRate / (2 * speed) * (aim.offset - now.place.offset),
                                       -steepestReturn, steepestReturn);
    const double courseError = wrapAngle(aim.heading + approach - now.yaw - now.sideslip);
    const double tightest = 1.2 * now.grip / (speed * speed) + std::abs(aim.curvature) / 4;
    const double curvature =
        std::clamp(aim.curvature + 2 * returnRate / speed * courseError, -tightest, tightest);
    const double tooSlow = curvature * now.speed - now.yawRate;
    trim_ = std::clamp(trim_ + (trimRate * tooSlow - trimFade * trim_) * now.elapsed, -mostFrontSlip / 2,
                       mostFrontSlip / 2);
    const double angle = trim_ + std::atan(car_.wheelbase * curvature) +
                         understeer * curvature * now.speed * now.speed / std::max(now.grip, 1.0) +
                         yawDamping * tooSlow;
    // Keeping the wheels near the way that their axle moves also steers into a slide.
    const double travel = now.sideslip + car_.wheelbase / 2 * now.yawRate / speed;
    const double slack = mostFrontSlip + std::max(0.0, 1 - now.speed / 12) * car_.steerLock;
    return std::clamp(std::clamp(angle, travel - slack, travel + slack) / car_.steerLock, -1.0, 1.0);
}

int Controls::gearFor(const Situation& now)
{
    // Looking a little ahead changes up before the limiter, and down only with revs to spare.
    const int up = strongestGear(car_, now.speed * 1.06);
    const int down = strongestGear(car_, now.speed * 1.2);
    sinceShift_ += now.elapsed;
    if (sinceShift_ > leastTimeInGear && (up > gear_ || down < gear_)) {
        gear_ = up > gear_ ? up : down;
        sinceShift_ = 0;
    }
    return gear_;
}

void Controls::workPedals(Action& action, const Aim& aim, const Situation& now, const Sensors& sensors)
{
    const double mass = car_.mass + sensors.fuel;
    const double wanted = aim.acceleration + speedGain * (aim.speed - now.speed) +
                          car_.drag * now.speed * now.speed / mass + gravity * now.road.grade;
    const auto slipOf = [&](double spin) {
        return (spin * car_.wheelRadius - now.speed) / std::max(now.speed, 12.0);
    };
    const auto adapt = [&](double& share, double spareSlip) {
        share = std::clamp(share + 30 * std::max(spareSlip, -0.3) * now.elapsed, 0.15, 1.0);
    };
    const auto& spins = sensors.wheelSpinVel;
    const double cornering = std::min(std::abs(now.yawRate * now.speed) / std::max(now.grip, 1.0), 1.0);
    adapt(throttleShare_, mostSpin * (1 - cornering / 2) - slipOf((spins[2] + spins[3]) / 2));
    adapt(brakeShare_, mostLock + slipOf(std::min(spins[0] + spins[1], spins[2] + spins[3]) / 2));

    const double rearSlip = now.sideslip - car_.wheelbase / 2 * now.yawRate / std::max(now.speed, 4.0);
    const double calm =
        std::clamp((slideIsFull - std::abs(rearSlip)) / (slideIsFull - slideBegins), 0.0, 1.0);
    if (now.speed < -1) {
        action.brake = 0.5;
    } else if (wanted > 0) {
        const double push = std::max(driveForce(car_, gear_, now.speed) / mass, 1.0);
        const double steadiness = std::max(calm, now.speed < 8 ? 0.4 : 0.1);
        action.accel = std::min(wanted / push, throttleShare_ * steadiness);
    } else {
        action.brake = std::min(-wanted / fullBraking, 1.0) * brakeShare_ * std::max(calm, 0.3);
    }
    // A slipping clutch keeps the revs up, away from the grid.
    if (gear_ == 1 && action.accel > 0)
        action.clutch = std::clamp(launchClutch * (1 - now.speed / 14), 0.0, 1.0);
}

bool Controls::reverses(const Aim& aim, const Situation& now, const Sensors& sensors)
{
    constexpr double patience = 1.5;
    constexpr double backingTime = 2;
    const bool isHeld = sensors.curLapTime > 0 && std::abs(now.speed) < 1 && aim.speed > 2;
    reverseLeft_ -= now.elapsed;
    stuckFor_ = isHeld && reverseLeft_ <= 0 ? stuckFor_ + now.elapsed : 0;
    if (stuckFor_ > patience)
        reverseLeft_ = backingTime;
    return reverseLeft_ > 0;
}

} // namespace simwright::racing
