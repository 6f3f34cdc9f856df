#include "SampledCurve.h"

#include <algorithm>

namespace simwright::rig {

void SampledCurve::append(Time time, double value)
{
    if (!times_.empty() && times_.back() == time) {
        values_.back() = value;
        return;
    }
    times_.push_back(time);
    values_.push_back(value);
}

SampledCurve::Value SampledCurve::at(Time time) const
{
    if (times_.empty())
        return {};
    if (time < times_.front())
        return {values_.front()};
    if (time >= times_.back())
        return {values_.back()};

    const std::size_t sample = std::ranges::upper_bound(times_, time) - times_.begin() - 1;
    const double span = secondsAfter(sample);
    const double chord = slopeAfter(sample);
    const double first = slopeAt(sample);
    const double last = slopeAt(sample + 1);
    const double square = (3 * chord - 2 * first - last) / span;
    const double cube = (first + last - 2 * chord) / (span * span);
    const double t = toSeconds(time - times_[sample]);
    return {values_[sample] + t * (first + t * (square + t * cube)), first + t * (2 * square + 3 * t * cube),
            2 * square + 6 * t * cube};
}

double SampledCurve::secondsAfter(std::size_t sample) const
{
    return toSeconds(times_[sample + 1] - times_[sample]);
}

double SampledCurve::slopeAfter(std::size_t sample) const
{
    return (values_[sample + 1] - values_[sample]) / secondsAfter(sample);
}

double SampledCurve::slopeAt(std::size_t sample) const
{
    if (sample == 0)
        return slopeAfter(0);
    const double before = slopeAfter(sample - 1);
    if (sample + 1 == times_.size())
        return before;
    const double after = slopeAfter(sample);
    if (before * after <= 0)
        return 0;
    const double weightBefore = secondsAfter(sample - 1) + 2 * secondsAfter(sample);
    const double weightAfter = 2 * secondsAfter(sample - 1) + secondsAfter(sample);
    return (weightBefore + weightAfter) / (weightBefore / before + weightAfter / after);
}

} // namespace simwright::rig
