#pragma once

#include "core/analysis/Comparison.h"

namespace simwright::analysis {

/// Interpolates between the two nearest ranks, and reorders `values`. NaN if there are none.
double quantile(std::span<double> values, double share);

/// The median of the readings that are values. With none, `noReturn` if any reading is that, else `notSent`.
double medianReading(std::span<const double> readings);

/// Collects the errors of one pair.
class ErrorTally {
public:
    /// An error that is not finite stands for a real value that met no simulated one.
    void add(double error)
    {
        if (isValue(error))
            errors_.push_back(error);
        else
            ++unmatched_;
    }

    /// Fills the histogram, and all figures but the Hausdorff distance.
    void summarise(PairResult& result) &&;

private:
    std::vector<double> errors_;
    std::size_t unmatched_ = 0;
};

} // namespace simwright::analysis
