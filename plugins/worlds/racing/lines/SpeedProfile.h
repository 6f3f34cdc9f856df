#pragma once

#include "racing/lines/Line.h"

#include <simwright/racing/Driver.h>

namespace simwright::racing {

constexpr double gravity = 9.81;
constexpr double kmhPerMps = 3.6;

/// The shares of the tyres' nominal grip that a lap may use.
struct GripUse {
    double cornering = 0.9;
    double braking = 0.8;
};

/// A flying lap of a point mass with the car's engine, drag and downforce. Lists have a value for each point
/// of the line, and speeds are in m/s.
struct SpeedProfile {
    /// The most from which the car can still slow down for every bend and crest ahead.
    std::vector<double> limits;
    /// What it reaches within those.
    std::vector<double> speeds;
    /// Seconds from the start line.
    std::vector<double> times;
    double lapTime = 0;
};

SpeedProfile speedProfile(const Track& track, const Line& line, const CarFigures& car,
                          const GripUse& use = {});

/// The load that downforce adds to the tyres, per kilogram and over the square of the speed, as far as it
/// turns into grip: a tyre gives less for each further newton.
double usefulDownforce(const CarFigures& car);
/// The push of the driven wheels at full throttle, in newtons. Gears count from 1. 0 beyond the rev limit.
double driveForce(const CarFigures& car, int gear, double speed);
/// The gear that pushes hardest.
int strongestGear(const CarFigures& car, double speed);

} // namespace simwright::racing
