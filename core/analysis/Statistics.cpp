#include "core/analysis/Statistics.h"

#include <algorithm>
#include <numeric>

namespace simwright::analysis {
namespace {

/// Differences this small, relative to what they are measured by, come from rounding.
constexpr double rounding = 1e-9;

/// The bins cover the bulk of the errors, so that a few wild ones do not squeeze it into one bar.
Histogram histogramOf(std::span<double> errors, double tolerance)
{
    constexpr int bins = 41;
    constexpr double fence = 4;
    const auto [least, greatest] = std::ranges::minmax(errors);
    const double lower = quantile(errors, 0.25);
    const double upper = quantile(errors, 0.75);
    double low = std::max(least, lower - fence * (upper - lower));
    double high = std::min(greatest, upper + fence * (upper - lower));
    const auto isPoint = [&] { return high - low <= rounding * std::max(std::abs(low), tolerance); };
    if (isPoint()) {
        low = quantile(errors, 0.01);
        high = quantile(errors, 0.99);
    }
    if (isPoint()) {
        const double margin = std::max(tolerance > 0 ? tolerance : 1, std::abs(low) * 1e-6);
        low -= margin;
        high += margin;
    }

    Histogram histogram{low, (high - low) / bins, std::vector<std::size_t>(bins)};
    for (const double error : errors) {
        if (error < low)
            ++histogram.below;
        else if (error > high)
            ++histogram.above;
        else
            ++histogram
                  .counts[static_cast<std::size_t>(std::fmin((error - low) / histogram.binWidth, bins - 1))];
    }
    return histogram;
}

} // namespace

double quantile(std::span<double> values, double share)
{
    if (values.empty())
        return notSent;
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(values.begin(), below, values.end());
    const double fraction = rank - std::floor(rank);
    return fraction > 0 ? std::lerp(*below, *std::min_element(below + 1, values.end()), fraction) : *below;
}

double medianReading(std::span<const double> readings)
{
    std::vector<double> values;
    values.reserve(readings.size());
    std::ranges::copy_if(readings, std::back_inserter(values), isValue);
    return values.empty() && std::ranges::any_of(readings, isNoReturn) ? noReturn : quantile(values, 0.5);
}

void ErrorTally::summarise(PairResult& result) &&
{
    ErrorFigures& figures = result.figures;
    figures.count = errors_.size() + unmatched_;
    figures.unmatched = unmatched_;
    if (figures.count == 0)
        return;
    const double limit = result.pair.tolerance * (1 + rounding);
    const auto within =
        std::ranges::count_if(errors_, [&](double error) { return std::abs(error) <= limit; });
    figures.withinTolerance = static_cast<double>(within) / static_cast<double>(figures.count);
    if (errors_.empty())
        return;

    const auto matched = static_cast<double>(errors_.size());
    figures.bias = std::accumulate(errors_.begin(), errors_.end(), 0.0) / matched;
    figures.rmse =
        std::sqrt(std::inner_product(errors_.begin(), errors_.end(), errors_.begin(), 0.0) / matched);
    result.histogram = histogramOf(errors_, result.pair.tolerance);
    for (double& error : errors_)
        error = std::abs(error);
    figures.medianAbsError = quantile(errors_, 0.5);
    figures.p95AbsError = quantile(errors_, 0.95);
    figures.maxAbsError = std::ranges::max(errors_);
}

} // namespace simwright::analysis
