#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace simwright::analysis {

struct Correlation {
    /// Pearson's, over the cells where both have a value. 0 where either is flat.
    double coefficient = 0;
    /// The number of those cells.
    double overlap = 0;
};

/// At lag k, `a[i]` meets `b[i + k]`. Both ends are included.
struct LagRange {
    std::ptrdiff_t first = 0;
    std::ptrdiff_t last = 0;

    std::size_t size() const { return static_cast<std::size_t>(last - first + 1); }
};

/// The normalised cross-correlation at each lag of the range. Cells that hold NaN take no part.
std::vector<Correlation> crossCorrelate(std::span<const double> a, std::span<const double> b, LagRange lags);

} // namespace simwright::analysis
