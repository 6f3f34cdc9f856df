#pragma once

#include <simwright/Channel.h>

#include <optional>

namespace simwright::racing {

/// The time into one lap at evenly spaced stations, from 0 at the start line to the lap's time at its end.
struct LapTimes {
    double length = 0;
    std::vector<double> times;

    double total() const { return times.back(); }
    double timeAt(double station) const;
};

/// When a car first reached each place. Its progress is the distance from where it first crosses the start
/// line, so it is negative on the grid, and every lap is timed from line to line.
class Progression {
public:
    explicit Progression(double lapLength);

    /// A first station in the second half of the lap counts as before the line.
    void add(double seconds, double station);
    double progress() const { return progress_; }
    int lapsDone() const;
    /// `lap` counts from 0, and must be done.
    LapTimes lap(int lap) const;
    std::optional<LapTimes> bestLap() const;
    /// Empty for a place that it has not reached, or where it was not watched.
    std::optional<double> secondsAt(double progress) const;

private:
    double lapLength_;
    std::size_t marksPerLap_;
    double spacing_;
    /// NaN at the marks before its first station.
    std::vector<double> passes_;
    std::optional<double> seconds_;
    double progress_ = 0;
};

/// The fastest whole lap in a log's stations.
std::optional<LapTimes> bestLapOf(const Series& stations, double lapLength);

} // namespace simwright::racing
