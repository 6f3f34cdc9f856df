#include "warehouse/continuous/Ramp.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace simwright::warehouse {

Ramp::Ramp(double speed, double distance, const Limits& limits)
    : startSpeed_(speed), braking_(limits.braking), distance_(std::max(0.0, distance))
{
    const double gain = limits.acceleration;
    const double reachable = std::sqrt(braking_ * (2 * gain * distance_ + speed * speed) / (gain + braking_));
    peakSpeed_ = std::min(limits.speed, std::max(speed, reachable));
    firstAcceleration_ = peakSpeed_ >= speed ? gain : -braking_;
    peakFrom_ = (peakSpeed_ - speed) / firstAcceleration_;

    constexpr double rounding = 1e-9;
    const double level =
        distance_ - (speed + peakSpeed_) / 2 * peakFrom_ - peakSpeed_ * peakSpeed_ / (2 * braking_);
    peakUntil_ = peakFrom_;
    if (level > rounding)
        peakUntil_ =
            peakSpeed_ > 0 ? peakFrom_ + level / peakSpeed_ : std::numeric_limits<double>::infinity();
    end_ = peakUntil_ + peakSpeed_ / braking_;
}

Ramp::State Ramp::at(double seconds) const
{
    if (seconds >= end_)
        return {distance_, 0, 0};
    if (seconds < peakFrom_) {
        const double speed = startSpeed_ + firstAcceleration_ * seconds;
        return {(startSpeed_ + speed) / 2 * seconds, speed, firstAcceleration_};
    }
    if (seconds < peakUntil_)
        return {(startSpeed_ + peakSpeed_) / 2 * peakFrom_ + peakSpeed_ * (seconds - peakFrom_), peakSpeed_,
                0};
    const double left = end_ - seconds;
    return {distance_ - braking_ * left * left / 2, braking_ * left, -braking_};
}

} // namespace simwright::warehouse
