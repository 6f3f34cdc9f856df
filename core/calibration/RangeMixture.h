#pragma once

#include <QJsonObject>

#include <optional>
#include <span>

namespace simwright::calibration {

struct RangeReading {
    /// What the sensor would read without errors.
    double ideal = 0;
    /// A value, or no return.
    double real = 0;
};

struct Line {
    double bias = 0;
    double scale = 1;

    double at(double ideal) const { return bias + scale * ideal; }
};

struct MixtureOptions {
    /// The readings come in groups of one ideal range, each of which is a little off. That is not noise.
    bool isTapeMeasured = false;
    /// Bias and scale, if they are settled already.
    std::optional<Line> line;
    /// The noise that the sensor makes without the error chain.
    double ownNoiseSd = 0;
};

/// Fewer values than this settle no fit.
constexpr std::size_t fewestValues = 50;

/// The "errors" that explain the readings best, by expectation-maximisation: a hit about the true range, a
/// short, long or random value, or no return. A part stays out unless it lowers the Bayesian information
/// criterion.
QJsonObject fitRangeErrors(std::span<const RangeReading> readings, const MixtureOptions& options);

} // namespace simwright::calibration
