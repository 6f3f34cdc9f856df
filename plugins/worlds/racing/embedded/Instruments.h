#pragma once

#include "racing/embedded/Car.h"
#include "racing/embedded/RoadEdges.h"

#include <simwright/Random.h>

#include <optional>

namespace simwright::racing {

/// Of the centre of gravity, as SCR reports it.
constexpr double heightAboveGround = 0.345;

/// One car's SCR sensors, but for those that the race keeps: times, distance raced and position.
class Instruments {
public:
    /// `noise` is empty for exact readings.
    Instruments(const SensorSetup& setup, const std::optional<Random>& noise);

    void readCar(const Car& car, const Track& track, Sensors& sensors) const;
    /// `clock` is the race's, which the focus rays rest by.
    void readRays(const Car& car, const RoadEdges& edges, int focusDeg, double clock, Sensors& sensors);
    /// `field` may include `car`.
    void readOpponents(const Car& car, std::span<Car* const> field, Sensors& sensors);

private:
    struct Ray {
        int index;
        /// In the car's frame.
        Vec3 direction;
    };

    double disturbed(double value, double deviation)
    {
        return noise_ ? value * noise_->normal(1, deviation) : value;
    }

    std::vector<Ray> rays_;
    bool readsOpponents_;
    std::optional<Random> noise_;
    double focusRestsUntil_ = -1;
};

} // namespace simwright::racing
