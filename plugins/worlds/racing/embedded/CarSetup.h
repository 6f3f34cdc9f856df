#pragma once

#include <simwright/racing/Driver.h>

namespace simwright::racing {

/// The car, in the units of its properties. The defaults are the figures of TORCS's car1-trb1.
struct CarSetup {
    double mass = 1150;
    double fuel = 94;
    double frontWeightShare = 0.52;
    double massCentreHeight = 0.25;
    double yawInertia = 1113;
    double length = 4.52;
    double width = 1.94;
    double wheelbase = 2.64;
    double frontTrack = 1.68;
    double rearTrack = 1.60;

    /// At 0, 1000, 2000 and on rpm.
    std::array<double, 11> torque = {100, 160, 190, 280, 350, 405, 443, 465, 483, 415, 360};
    double idleRpm = 900;
    double revLimitRpm = 9152;
    double engineInertia = 0.2;
    double engineBraking = 0.33;
    double litresPerKilowattHour = 0.42;

    std::array<double, 6> gears = {3.0, 1.9, 1.4, 1.1, 0.9, 0.77};
    double reverseGear = 4;
    double finalDrive = 4.5;
    /// TORCS's car reaches the top speed of a transmission without loss.
    double efficiency = 1;
    double shiftTime = 0.15;
    double clutchDamping = 100;
    double differentialLock = 0.25;

    double bodyDrag = 0.433;
    double groundEffect = 1.96;
    double frontWingDeg = 6;
    double rearWingDeg = 14;

    double tyreGrip = 1.6;
    double tyreB = 14.19;
    double tyreC = 1.41;
    double tyreE = 0.7;
    double camberGrip = 0.05;
    double slidingGrip = 0.3;
    double frontRadius = 0.3306;
    double rearRadius = 0.3276;
    double wheelInertia = 1.22;

    double steerLockDeg = 21;
    double steerRateDeg = 360;
    double frontBrakeTorque = 5951;
    double rearBrakeTorque = 2201;
};

/// Newtons, over the square of the speed.
struct Aerodynamics {
    double drag = 0;
    double frontDownforce = 0;
    double rearDownforce = 0;
};

Aerodynamics aerodynamicsOf(const CarSetup& car);
CarFigures figuresOf(const CarSetup& car);

Schema carProperties();
CarSetup readCarSetup(const Settings& car);

} // namespace simwright::racing
