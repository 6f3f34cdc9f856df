#pragma once

#include "core/calibration/Calibration.h"
#include "core/calibration/RangeMixture.h"
#include "core/calibration/Replay.h"

namespace simwright::calibration {

/// The systematic part of a sensor's error.
struct Placement {
    /// Of the keys "position" and "rotation_deg", those that were fitted.
    QJsonObject pose;
    double offset = 0;
    bool hasNewOffset = false;
    /// One for each group.
    std::vector<Line> lines;
    /// By name, for what was fitted.
    QJsonObject standardErrors;
    /// What was free, but is left as it was because the data do not determine it.
    QStringList undetermined;
};

/// Robust Gauss-Newton on the observations that are not held out. Where two unknowns have the same effect, as
/// a ranger's bias and its place along the beam, the bias takes it.
Placement fitPlacement(const Replay& replay, const Freedom& freedom, const Progress& progress);

/// Real minus simulated; for an angle, the short way round.
double errorOf(const Replay& replay, const Observation& observation, double simulated);

} // namespace simwright::calibration
