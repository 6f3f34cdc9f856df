#pragma once

#include "core/signals/SignalStore.h"

#include <simwright/Problem.h>

namespace simwright {

/// Which real channel to hold against which simulated one.
struct ChannelPair {
    QString id;
    QString real;
    QString sim;
    /// An error up to this, in the simulated channel's unit, counts as within tolerance.
    double tolerance = 0.1;
    /// For the Hausdorff distance of a plain series: what one second weighs, in the simulated channel's unit.
    double timeScale = 1;
    /// Stands in for the real channel's unit where the log gives none.
    QString realUnit;
};

enum class Alignment {
    /// Use the given offset. If the two then share no time at all, line up their starts and warn.
    Offset,
    /// Line up the first samples, then add the given offset.
    Start,
    /// Find the offset at which the paired signals agree best.
    Signal,
};

struct ComparisonRequest {
    std::vector<ChannelPair> pairs;
    Alignment alignment = Alignment::Offset;
    /// Added to the real log's times.
    Time offset{};
    /// For messages.
    QString realFile;
    QString simFile;
};

/// Errors are simulated minus real, in the simulated channel's unit. A figure with no data behind it is NaN.
struct ErrorFigures {
    /// Real values in the time that both cover. Each beam of a scan counts as one.
    std::size_t count = 0;
    /// Those of `count` that met no simulated value. They are outside the tolerance, and in no other figure.
    std::size_t unmatched = 0;
    double bias = notSent;
    double rmse = notSent;
    double medianAbsError = notSent;
    double p95AbsError = notSent;
    double maxAbsError = notSent;
    /// A share of `count`.
    double withinTolerance = notSent;
    double hausdorff = notSent;
};

struct Histogram {
    double low = 0;
    double binWidth = 0;
    std::vector<std::size_t> counts;
    /// Errors left of the first bin and right of the last.
    std::size_t below = 0;
    std::size_t above = 0;
};

/// What a pair's errors and its Hausdorff distance mean.
enum class PairKind {
    /// An error for each number of a sample. The distance is in the pair's unit, with time scaled.
    Series,
    /// The error is the distance between two positions. The Hausdorff distance of the paths is in metres.
    Path,
    /// An error for each beam. The Hausdorff distance is that of the worst scan, in metres.
    Scan,
};

struct PairResult {
    ChannelPair pair;
    QString unit;
    ErrorFigures figures;
    Histogram histogram;
    /// What a chart overlays, on the simulated clock and in `unit`. For a scan, each scan's median range.
    SignalPtr real;
    SignalPtr sim;
    /// At the real samples' times. For a scan, each scan's median error; for a position, the distance.
    SignalPtr residual;
    PairKind kind = PairKind::Series;

    QString hausdorffUnit() const { return kind == PairKind::Series ? unit : QStringLiteral("m"); }
};

struct Comparison {
    /// Added to the real log's times.
    Time offset{};
    std::vector<PairResult> pairs;
    std::vector<Problem> warnings;
};

/// Throws InputError for an unknown channel, or units or widths that do not match.
Comparison compare(const SignalStore& real, const SignalStore& sim, const ComparisonRequest& request);

/// Likely pairs by name, unit, meaning and width, best first, each channel at most once.
std::vector<ChannelPair> suggestPairs(const SignalStore& real, const SignalStore& sim);

/// The figures by their names in JSON and in metrics: "bias", "median_abs_error", "within_tolerance" and so
/// on.
std::vector<std::pair<QString, double>> namedFigures(const ErrorFigures& figures);

} // namespace simwright
