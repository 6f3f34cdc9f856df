#pragma once

#include <simwright/Sensor.h>

namespace simwright::ultrasonic {

/// The speed, in m/s, at which a ranger turns time into distance: 58 µs a centimetre, there and back.
constexpr double assumedSoundSpeed = 2 * 0.01 / 58e-6;

/// In dry air, in m/s.
double soundSpeed(double temperatureC);

/// A smooth surface seen at a slant mirrors the pulse away.
struct SlantModel {
    /// The share of right readings head-on.
    double bestShare = 1;
    /// The angle off head-on at which that share has halved.
    double limit = 0;
    /// The share of the failures that give no return. The others read too long.
    double lostShare = 0;

    /// Half the length of the path by which the echo of `hit` comes back, or `noReturn`.
    double echoDistance(Sample& sample, const Hit& hit, const Beam& beam) const;
};

/// A ranger takes the first pulse that it hears for its own echo.
struct CrossTalkModel {
    /// How far away a neighbour can be heard.
    double radius = 0;
    /// A pulse that would read less than this arrives while the ranger still rings, and goes unheard.
    double minRange = 0;

    /// The distance that the first pulse from a neighbour seems to come from, or `noReturn`.
    /// `target` is what the ranger's own beam meets, and `speed` is the speed of sound.
    double phantomDistance(const Sample& sample, const std::optional<Hit>& target, const Beam& beam,
                           double speed) const;
};

} // namespace simwright::ultrasonic
