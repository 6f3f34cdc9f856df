#pragma once

#include <simwright/Time.h>

#include <vector>

namespace simwright::rig {

/// A smooth curve through samples that never overshoots them (Fritsch and Butland's monotone cubic).
/// It holds its first value before them and its last after, and is 0 if there are none.
class SampledCurve {
public:
    struct Value {
        double value = 0;
        double rate = 0;
        double acceleration = 0;
    };

    /// Times must not go back. A sample at the time of the last replaces it.
    void append(Time time, double value);

    Value at(Time time) const;
    const std::vector<Time>& times() const { return times_; }

private:
    double secondsAfter(std::size_t sample) const;
    double slopeAfter(std::size_t sample) const;
    double slopeAt(std::size_t sample) const;

    std::vector<Time> times_;
    std::vector<double> values_;
};

} // namespace simwright::rig
