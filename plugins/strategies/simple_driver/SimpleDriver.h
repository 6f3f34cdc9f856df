#pragma once

#include <simwright/racing/Driver.h>

namespace simwright::racing {

/// The constants of SimpleDriver's law, in the units of their properties.
struct SimpleLaw {
    double maxSpeed = 150;
    double maxSpeedDistance = 70;
    double sideRayDeg = 5;
    double pedalGain = 1;
    double offTrackThrottle = 0.3;

    double steerLock = 0.366519;
    double centringGain = 0.5;
    double steerFadeSpeed = 80;
    double steerFade = 1;

    double absMinSpeed = 3;
    double absSlip = 2;
    double absRange = 3;
    double frontRadius = 0.3306;
    double rearRadius = 0.3276;

    /// From gears 1 to 5, and from gears 2 to 6.
    std::array<double, 5> upshift = {5000, 6000, 6000, 6500, 7000};
    std::array<double, 5> downshift = {2500, 3000, 3000, 3500, 3500};

    double stuckAngleDeg = 30;
    double stuckTicks = 25;

    double clutchStart = 0.5;
    double clutchStartTime = 0.02;
    double clutchStartDistance = 10;
    double clutchHold = 0.64;
    double clutchHoldTime = 1.5;
    double clutchReleaseLow = 0.025;
    double clutchRelease = 0.05;
};

/// The example driver of the Simulated Car Racing championship: it keeps to the middle of the road, and slows
/// for a bend by what three rays see.
class SimpleDriver final : public Driver {
public:
    explicit SimpleDriver(const SimpleLaw& law = {});

    SensorSetup begin(const Briefing& briefing) override;
    Action drive(const Sensors& sensors) override;

private:
    double targetSpeed(const Sensors& sensors) const;
    double steering(const Sensors& sensors) const;
    double withAbs(double brake, const Sensors& sensors) const;
    int gear(const Sensors& sensors) const;
    double clutch(const Sensors& sensors);

    SimpleLaw law_;
    double sideRaySin_;
    double sideRayCos_;
    Stage stage_ = Stage::Unknown;
    qint64 ticksAskew_ = 0;
    double clutch_ = 0;
};

} // namespace simwright::racing
