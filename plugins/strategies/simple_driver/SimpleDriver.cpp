#include "SimpleDriver.h"

namespace simwright::racing {
namespace {

constexpr int centreRay = rayCount / 2;

} // namespace

SimpleDriver::SimpleDriver(const SimpleLaw& law)
    : law_(law),
      sideRaySin_(std::sin(radians(law.sideRayDeg))),
      sideRayCos_(std::cos(radians(law.sideRayDeg)))
{
}

SensorSetup SimpleDriver::begin(const Briefing& briefing)
{
    stage_ = briefing.stage;
    ticksAskew_ = 0;
    clutch_ = 0;
    const double side = law_.sideRayDeg;
    return {.rayAnglesDeg = {-90, -75, -60, -45, -30, -20, -15, -10, -side, 0, side, 10, 15, 20, 30, 45, 60,
                             75, 90},
            .raysRead = std::bitset<rayCount>().set(centreRay - 1).set(centreRay).set(centreRay + 1),
            .readsOpponents = false};
}

Action SimpleDriver::drive(const Sensors& sensors)
{
    ticksAskew_ = std::abs(sensors.angle) > radians(law_.stuckAngleDeg) ? ticksAskew_ + 1 : 0;
    if (double(ticksAskew_) > law_.stuckTicks) {
        const int way = sensors.angle * sensors.trackPos > 0 ? 1 : -1;
        return {.accel = 1,
                .clutch = clutch(sensors),
                .steer = std::clamp(way * sensors.angle / law_.steerLock, -1.0, 1.0),
                .gear = way};
    }
    const double pedal =
        std::abs(sensors.trackPos) >= 1
            ? law_.offTrackThrottle
            : 2 / (1 + std::exp(law_.pedalGain * (sensors.speedX - targetSpeed(sensors)))) - 1;
    return {.accel = std::max(pedal, 0.0),
            .brake = pedal < 0 ? withAbs(-pedal, sensors) : 0,
            .clutch = clutch(sensors),
            .steer = steering(sensors),
            .gear = gear(sensors)};
}

double SimpleDriver::targetSpeed(const Sensors& sensors) const
{
    const double centre = sensors.track[centreRay];
    const double side = std::max(sensors.track[centreRay - 1], sensors.track[centreRay + 1]);
    if (centre > law_.maxSpeedDistance || centre >= side)
        return law_.maxSpeed;
    // The two hits lie on the edge ahead. The more it runs along the longer ray, the gentler the bend.
    const double across = centre * sideRaySin_;
    const double along = side - centre * sideRayCos_;
    return law_.maxSpeed * centre / law_.maxSpeedDistance * along * along / (along * along + across * across);
}

double SimpleDriver::steering(const Sensors& sensors) const
{
    double steer = (sensors.angle - law_.centringGain * sensors.trackPos) / law_.steerLock;
    if (sensors.speedX > law_.steerFadeSpeed)
        steer /= (sensors.speedX - law_.steerFadeSpeed) * law_.steerFade;
    return std::clamp(steer, -1.0, 1.0);
}

double SimpleDriver::withAbs(double brake, const Sensors& sensors) const
{
    const double speed = sensors.speedX / 3.6;
    const auto& spin = sensors.wheelSpinVel;
    const double slip =
        speed - ((spin[0] + spin[1]) * law_.frontRadius + (spin[2] + spin[3]) * law_.rearRadius) / 4;
    if (speed < law_.absMinSpeed || slip <= law_.absSlip)
        return brake;
    return std::max(0.0, brake - (slip - law_.absSlip) / law_.absRange);
}

int SimpleDriver::gear(const Sensors& sensors) const
{
    const int top = int(law_.upshift.size()) + 1;
    const int now = std::min(sensors.gear, top);
    if (now < 1)
        return 1;
    if (now < top && sensors.rpm >= law_.upshift[now - 1])
        return now + 1;
    return now > 1 && sensors.rpm <= law_.downshift[now - 2] ? now - 1 : now;
}

double SimpleDriver::clutch(const Sensors& sensors)
{
    if (stage_ == Stage::Race && sensors.curLapTime < law_.clutchStartTime &&
        sensors.distRaced < law_.clutchStartDistance)
        clutch_ = law_.clutchStart;
    if (clutch_ == 0)
        return 0;
    if (sensors.gear >= 2)
        clutch_ = std::max(0.0, std::min(clutch_, law_.clutchStart) - law_.clutchRelease);
    else
        clutch_ = sensors.curLapTime < law_.clutchHoldTime ? law_.clutchHold
                                                           : std::max(0.0, clutch_ - law_.clutchReleaseLow);
    return clutch_;
}

} // namespace simwright::racing
