#pragma once

#include <array>
#include <bitset>

// What a driver senses and does: the fields of the Simulated Car Racing (SCR) protocol, in its units.
namespace simwright::racing {

constexpr int mostCars = 10;
constexpr int rayCount = 19;
constexpr int opponentSectors = 36;
constexpr int focusRayCount = 5;
/// How far rays and opponent sectors reach, in metres.
constexpr double sensorRange = 200;
/// What a ray reads off the track, and a focus ray that was not asked for.
constexpr double noReading = -1;
/// Any Action::focusDeg outside -90..90 asks for nothing.
constexpr int noFocus = 360;

template <std::size_t Count>
constexpr std::array<double, Count> filledWith(double value)
{
    std::array<double, Count> all{};
    all.fill(value);
    return all;
}

struct Sensors {
    /// The track's heading minus the car's, in radians. Positive: the nose points right.
    double angle = 0;
    /// Seconds, negative in the countdown. Lap 1 includes the run from the grid to the line.
    double curLapTime = 0;
    double damage = 0;
    /// Metres along the centre line, from the start line.
    double distFromStart = 0;
    /// Metres along the centre line since the grid. It falls when the car goes backwards.
    double distRaced = 0;
    /// Litres.
    double fuel = 0;
    /// -1 is reverse and 0 neutral.
    int gear = 0;
    /// 0 until a lap is complete.
    double lastLapTime = 0;
    /// From 1.
    int racePos = 1;
    /// The engine's rad/s times 10, which is 4.72% above its true rpm.
    double rpm = 0;
    /// km/h in the car's frame: forward, left and up.
    double speedX = 0;
    double speedY = 0;
    double speedZ = 0;
    /// The offset from the centre line over half the width. +1 is the left edge.
    double trackPos = 0;
    /// rad/s: front right, front left, rear right, rear left.
    std::array<double, 4> wheelSpinVel{};
    /// Metres above the surface.
    double z = 0;
    /// Metres to the track's edge, at SensorSetup::rayAnglesDeg.
    std::array<double, rayCount> track = filledWith<rayCount>(noReading);
    /// Metres to the nearest car, centre to centre. Sector i begins at -180 + 10 i degrees, clockwise.
    std::array<double, opponentSectors> opponents = filledWith<opponentSectors>(sensorRange);
    /// Rays at -2..2 degrees from the last Action::focusDeg. After an answer they rest for a second.
    std::array<double, focusRayCount> focus = filledWith<focusRayCount>(noReading);

    bool isOffTrack() const { return trackPos > 1 || trackPos < -1; }
};

/// An engine clamps each number to its range, takes NaN and infinity as 0, and ignores a gear that it lacks.
struct Action {
    /// 0 to 1.
    double accel = 0;
    double brake = 0;
    /// 1 is disengaged.
    double clutch = 0;
    /// -1 to 1. +1 is full lock to the left.
    double steer = 0;
    int gear = 1;
    int focusDeg = noFocus;
    /// Starts this race again, for every car.
    bool restart = false;

    bool operator==(const Action&) const = default;
};

/// Rays cost more than all else in a tick, so a driver says which it reads. The rest may keep their defaults.
struct SensorSetup {
    /// From the car's nose. Negative is left.
    std::array<double, rayCount> rayAnglesDeg = {-90, -80, -70, -60, -50, -40, -30, -20, -10, 0,
                                                 10,  20,  30,  40,  50,  60,  70,  80,  90};
    std::bitset<rayCount> raysRead = std::bitset<rayCount>().set();
    bool readsOpponents = true;
};

/// In the order of SCR's stage numbers.
enum class Stage { WarmUp, Qualifying, Race, Unknown };

} // namespace simwright::racing
