#include "core/calibration/Readings.h"

#include "core/analysis/Statistics.h"
#include "core/scenario/Json.h"

#include <QJsonArray>

namespace simwright::calibration {
namespace {

/// 0 if the clock is too uneven to tell a gap from jitter.
double missingTicks(const Signal& signal, std::size_t count)
{
    std::vector<double> steps;
    for (std::size_t i = 1; i < count; ++i)
        steps.push_back(toSeconds(signal.time(i) - signal.time(i - 1)));
    std::vector<double> reordered = steps;
    const double period = analysis::quantile(reordered, 0.2);
    if (!(period > 0))
        return 0;
    constexpr double longestGap = 20;
    double missing = 0;
    std::size_t uneven = 0;
    double gaps = 0;
    double gapsAfterGaps = 0;
    bool wasGap = false;
    for (const double step : steps) {
        const double ticks = std::round(step / period);
        if (ticks > longestGap)
            continue;
        if (ticks < 1 || std::abs(step / period - ticks) > 0.08 * ticks)
            ++uneven;
        else
            missing += ticks - 1;
        gaps += ticks > 1 ? 1 : 0;
        gapsAfterGaps += std::exchange(wasGap, ticks > 1) && ticks > 1 ? 1 : 0;
    }
    // Long steps in a row are a slower rate for a while, or rows spread over a clock of whole seconds.
    const bool changesRate = gapsAfterGaps > 2 + gaps * (gaps / static_cast<double>(steps.size()) + 0.15);
    return changesRate || uneven * 50 > steps.size() ? 0 : missing;
}

} // namespace

QJsonObject neutralErrors()
{
    QJsonObject errors{
        {"scale", 1}, {"noise_exponent", 1}, {"rounding", "nearest"}, {"channels", QJsonArray()}};
    for (const char* key :
         {"bias", "noise_sd", "noise_share", "drift_sd", "short_share", "long_share", "no_return_share",
          "no_return_far_share", "outlier_share", "dropout_share", "quantum"})
        errors[key] = 0;
    return errors;
}

QJsonObject withoutErrors(const QJsonObject& sensor)
{
    const QJsonObject sound{{"saturates", false}, {"fault", "none"}, {"failure_share", 0}};
    return merged(sensor, {{"errors", merged(neutralErrors(), sound)}});
}

Spread spreadOf(std::span<const double> readings)
{
    std::vector<double> values;
    std::ranges::copy_if(readings, std::back_inserter(values), isValue);
    const auto noReturns = static_cast<double>(std::ranges::count_if(readings, isNoReturn));
    Spread spread{.median = analysis::quantile(values, 0.5),
                  .noReturnShare = noReturns / (noReturns + static_cast<double>(values.size())),
                  .values = values.size()};
    for (double& value : values)
        value = std::abs(value - spread.median);
    spread.mad = analysis::quantile(values, 0.5);
    return spread;
}

double lostShare(const Signal& signal, std::size_t count)
{
    double empty = 0;
    for (std::size_t i = 0; i < count; ++i)
        empty += std::ranges::all_of(signal.values(i), isNotSent) ? 1 : 0;
    const double missing = missingTicks(signal, count);
    return count > 0 ? (empty + missing) / (static_cast<double>(count) + missing) : 0;
}

std::vector<SignalPtr> measuredChannels(const SignalStore& log)
{
    std::vector<SignalPtr> channels = log.all();
    std::erase_if(channels,
                  [](const SignalPtr& signal) { return signal->info().name.endsWith(truthSuffix); });
    return channels;
}

double tidy(double value)
{
    return std::abs(value) < 1e-12 ? 0 : QString::number(value, 'g', 5).toDouble();
}

void reportProgress(const Progress& progress, double share)
{
    if (progress && !progress(share))
        throw Cancelled();
}

} // namespace simwright::calibration
