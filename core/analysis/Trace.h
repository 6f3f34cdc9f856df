#pragma once

#include "core/analysis/Pairing.h"

namespace simwright::analysis {

/// Evenly spaced values, with NaN where there is none.
using Grid = std::vector<double>;

/// One number over time, with the samples that have no value left out.
struct Trace {
    /// Seconds after an origin, rising strictly.
    std::vector<double> times;
    std::vector<double> values;
    /// The usual time between samples.
    double step = 0;

    /// With lone wild values replaced by the median of their neighbours.
    Trace despiked() const;
    /// The mean over each cell of the line through the samples. Cell i is centred on time i * cellSize.
    Grid resampled(double cellSize) const;
};

/// The same quantity on the two clocks.
struct TracePair {
    Trace real;
    Trace sim;
};

/// A track's span, less any few samples whose clock is far off, such as those before a device set its time.
TimeSpan mainSpan(const Track& track);

/// The numbers of a pair that can tell when things happened, within the given spans and timed from their
/// starts.
std::vector<TracePair> tracesOf(const Pairing& pairing, const TimeSpan& realSpan, const TimeSpan& simSpan);

/// The moving mean over `2 * radius + 1` cells. It has no value near the ends or where much is missing,
/// since a lopsided mean would move features in time.
Grid smoothed(const Grid& grid, std::size_t radius);

} // namespace simwright::analysis
