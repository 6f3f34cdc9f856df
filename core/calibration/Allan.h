#pragma once

#include <span>
#include <vector>

namespace simwright::calibration {

/// The overlapping Allan deviation of evenly spaced values. It skips readings that are no values.
class Allan {
public:
    /// Standard deviations from one sample to the next.
    struct Terms {
        double white = 0;
        double walk = 0;

        double variance(std::size_t samples) const;
    };

    explicit Allan(std::span<const double> readings);

    std::size_t size() const { return sums_.size() - 1; }
    double mean() const { return origin_ + sums_.back() / static_cast<double>(size()); }
    /// Of means over this many samples. NaN if there are not two such.
    double deviation(std::size_t samples) const;
    /// 1, 2, 5, 10 and on, up to a fifth of the values.
    std::vector<std::size_t> clusterSizes() const;
    /// The white noise and random walk whose curve is nearest.
    Terms terms() const;

private:
    double origin_ = 0;
    std::vector<double> sums_{0.0};
};

} // namespace simwright::calibration
