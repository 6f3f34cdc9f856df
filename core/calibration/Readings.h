#pragma once

#include "core/logs/LogLoader.h"

#include <QJsonObject>

// What the three fits share.
namespace simwright::calibration {

/// Every error that a fit decides on, switched off. A fit starts from it, so no default of the type shows
/// through.
QJsonObject neutralErrors();
/// The sensor with nothing between it and its receiver.
QJsonObject withoutErrors(const QJsonObject& sensor);

struct Spread {
    double median = notSent;
    /// The median absolute deviation.
    double mad = notSent;
    /// Of the readings that were sent.
    double noReturnShare = notSent;
    std::size_t values = 0;

    /// That of a Gaussian with this median absolute deviation.
    double sd() const { return 1.4826 * mad; }
};

Spread spreadOf(std::span<const double> readings);

/// The share of the first `count` samples that never came: empty ones, and gaps in a regular clock.
double lostShare(const Signal& signal, std::size_t count);

/// The log's channels without the true values that a recording keeps beside them.
std::vector<SignalPtr> measuredChannels(const SignalStore& log);

/// To five digits, so that files stay readable.
double tidy(double value);

/// Throws Cancelled if it is told to stop.
void reportProgress(const Progress& progress, double share);

} // namespace simwright::calibration
