#include "core/calibration/RangeMixture.h"

#include "core/calibration/Readings.h"
#include "core/run/ErrorChain.h"
#include "core/scenario/Json.h"

#include <algorithm>
#include <array>
#include <map>

namespace simwright::calibration {
namespace {

/// How well a distance is laid out with a tape, in metres.
constexpr double tapeSd = 0.01;

constexpr double squared(double value)
{
    return value * value;
}

/// Readings of about one ideal range.
struct Bin {
    std::vector<RangeReading> values;
    double ideal = 0;
    double noReturns = 0;

    // Expected under the current mixture.
    double randoms = 0;
    double hits = 0;
    /// The hits' mean and mean square distance from where they were expected.
    double shift = 0;
    double variance = 0;
    /// Where they are expected, from the line.
    double offset = 0;

    double returns() const { return static_cast<double>(values.size()) - randoms; }
};

struct Mixture {
    double shortShare = 0;
    double longShare = 0;
    double randomShare = 0;
    Line line;
    NoiseCurve noise;
    std::vector<Bin> bins;
    double logLikelihood = -HUGE_VAL;
};

/// What the values' own spacing says.
struct Support {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    double quantum = 0;
    /// What one more parameter must add to the log-likelihood.
    double penalty = 0;

    double leastSd() const { return std::max(0.3 * quantum, 1e-6); }
};

double quantumOf(std::vector<double> values)
{
    std::ranges::sort(values);
    double gap = HUGE_VAL;
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (values[i] - values[i - 1] > 1e-9)
            gap = std::min(gap, values[i] - values[i - 1]);
    }
    gap = QString::number(gap, 'g', 3).toDouble();
    const auto isMultiple = [gap](double value) { return std::abs(std::remainder(value, gap)) < 0.02 * gap; };
    return gap >= 1e-4 && gap <= 0.1 && std::ranges::all_of(values, isMultiple) ? gap : 0;
}

Support supportOf(std::span<const RangeReading> readings)
{
    Support support{.penalty = std::log(static_cast<double>(readings.size())) / 2};
    std::vector<double> values;
    for (const RangeReading& reading : readings) {
        if (!isValue(reading.real))
            continue;
        values.push_back(reading.real);
        support.low = std::min({support.low, reading.real, 0.9 * reading.ideal});
        support.high = std::max({support.high, reading.real, 1.1 * reading.ideal + 0.01});
    }
    support.quantum = quantumOf(std::move(values));
    return support;
}

std::vector<Bin> binsOf(std::span<const RangeReading> readings, bool isTapeMeasured)
{
    const double width = std::ranges::max(readings, {}, &RangeReading::ideal).ideal / 40 + 1e-6;
    std::map<double, Bin> byRange;
    for (const RangeReading& reading : readings) {
        Bin& bin = byRange[isTapeMeasured ? reading.ideal : std::floor(reading.ideal / width)];
        if (isValue(reading.real))
            bin.values.push_back(reading);
        else
            ++bin.noReturns;
        bin.ideal += (reading.ideal - bin.ideal) / (bin.noReturns + static_cast<double>(bin.values.size()));
    }
    std::vector<Bin> bins;
    for (auto& [range, bin] : byRange)
        bins.push_back(std::move(bin));
    return bins;
}

/// For each shape of the curve its size has a closed form, so only the shapes are searched.
NoiseCurve fitNoise(const std::vector<Bin>& bins, const Support& support)
{
    NoiseCurve best{support.leastSd()};
    double bestCost = HUGE_VAL;
    const auto consider = [&](const NoiseCurve& shape, int parameters) {
        double hits = 0;
        double squares = 0;
        double cost = parameters * support.penalty;
        for (const Bin& bin : bins) {
            const double sd = shape.at(bin.ideal);
            hits += bin.hits;
            squares += bin.hits * std::max(bin.variance, squared(support.leastSd())) / squared(sd);
            cost += bin.hits * std::log(sd);
        }
        const double size = std::sqrt(squares / hits);
        cost += hits * std::log(size);
        if (cost < bestCost) {
            bestCost = cost;
            best = {size * shape.floor, size * shape.share, shape.exponent};
        }
    };
    consider({1}, 0);
    for (const double exponent : {1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0}) {
        for (int step = -20; step <= 120; ++step)
            consider({1, std::pow(1.08, step) / std::pow(bins.back().ideal, exponent), exponent},
                     exponent == 1 ? 1 : 2);
    }
    return best;
}

/// Through the bins' centres. Ranges that hardly differ give no scale.
Line fitLine(const Mixture& mixture, bool isTapeMeasured)
{
    double total = 0;
    double x = 0;
    double y = 0;
    double xx = 0;
    double xy = 0;
    for (const Bin& bin : mixture.bins) {
        const double variance = squared(mixture.noise.at(bin.ideal));
        const double weight = isTapeMeasured ? std::min(1.0, bin.hits / 10) / (variance + squared(tapeSd))
                                             : bin.hits / variance;
        const double centre = mixture.line.at(bin.ideal) + bin.offset + bin.shift;
        total += weight;
        x += weight * bin.ideal;
        y += weight * centre;
        xx += weight * squared(bin.ideal);
        xy += weight * bin.ideal * centre;
    }
    if (!(total > 0))
        return mixture.line;
    const double spread = xx - x * x / total;
    const double scale = spread > total * squared(0.05) ? (xy - x * y / total) / spread : 1;
    return {(y - scale * x) / total, scale};
}

void maximise(Mixture& mixture, const Support& support, const MixtureOptions& options)
{
    for (Bin& bin : mixture.bins)
        bin.variance -= options.isTapeMeasured ? squared(bin.shift) : 0;
    mixture.noise = fitNoise(mixture.bins, support);
    const Line line = options.line ? *options.line : fitLine(mixture, options.isTapeMeasured);
    for (Bin& bin : mixture.bins)
        bin.offset +=
            options.isTapeMeasured ? bin.shift + mixture.line.at(bin.ideal) - line.at(bin.ideal) : 0;
    mixture.line = line;
}

/// Shares each value out among the parts, and updates the parts' shares.
void expect(Mixture& mixture, const Support& support)
{
    const double hitShare = 1 - mixture.shortShare - mixture.longShare;
    const double random = mixture.randomShare / (support.high - support.low);
    double shorts = 0;
    double longs = 0;
    double randoms = 0;
    double returns = 0;
    double noReturns = 0;
    mixture.logLikelihood = 0;
    for (Bin& bin : mixture.bins) {
        const double lost = bin.noReturns / std::max(1e-9, bin.noReturns + bin.returns());
        const double returned = (1 - mixture.randomShare) * (1 - lost);
        if (bin.noReturns > 0)
            mixture.logLikelihood += bin.noReturns * std::log((1 - mixture.randomShare) * lost);
        bin.randoms = bin.hits = bin.shift = bin.variance = 0;
        for (const RangeReading& reading : bin.values) {
            const double centre = mixture.line.at(reading.ideal) + bin.offset;
            const double error = reading.real - centre;
            const double sd = mixture.noise.at(reading.ideal);
            const double hit =
                returned * hitShare * std::exp(-squared(error / sd) / 2) / (sd * std::sqrt(2 * pi));
            const double stray =
                returned * (error < 0 ? mixture.shortShare / std::max(sd, centre - support.low)
                                      : mixture.longShare / std::max(sd, support.high - centre));
            const double all = hit + stray + random + 1e-300;
            mixture.logLikelihood += std::log(all);
            (error < 0 ? shorts : longs) += stray / all;
            bin.randoms += random / all;
            bin.hits += hit / all;
            bin.shift += hit / all * error;
            bin.variance += hit / all * squared(error);
        }
        bin.shift /= std::max(bin.hits, 1e-9);
        bin.variance /= std::max(bin.hits, 1e-9);
        randoms += bin.randoms;
        returns += bin.returns();
        noReturns += bin.noReturns;
    }
    mixture.shortShare = shorts / std::max(returns, 1.0);
    mixture.longShare = longs / std::max(returns, 1.0);
    mixture.randomShare = randoms / (returns + randoms + noReturns);
}

/// From medians, which the strays do not move.
Mixture firstGuess(std::span<const RangeReading> readings, const Support& support,
                   const MixtureOptions& options)
{
    Mixture mixture{.line = options.line.value_or(Line()), .bins = binsOf(readings, options.isTapeMeasured)};
    for (Bin& bin : mixture.bins) {
        if (bin.values.empty())
            continue;
        std::vector<double> errors;
        for (const RangeReading& reading : bin.values)
            errors.push_back(reading.real - mixture.line.at(reading.ideal));
        const Spread spread = spreadOf(errors);
        bin.hits = static_cast<double>(errors.size());
        bin.shift = spread.median;
        bin.variance = squared(spread.sd()) + squared(spread.median) + squared(support.quantum);
    }
    maximise(mixture, support, options);
    return mixture;
}

NoReturnCurve fitNoReturns(const std::vector<Bin>& bins, const Support& support)
{
    const auto cost = [&](const NoReturnCurve& curve) {
        double sum = 0;
        for (const Bin& bin : bins) {
            const double share = std::clamp(curve.at(bin.ideal), 1e-9, 1 - 1e-9);
            sum -= bin.noReturns * std::log(share) + bin.returns() * std::log(1 - share);
        }
        return sum;
    };
    double lost = 0;
    double all = 0;
    for (const Bin& bin : bins) {
        lost += bin.noReturns;
        all += bin.noReturns + bin.returns();
    }
    NoReturnCurve best{lost / all};
    double bestCost = cost(best) - 3 * support.penalty;

    // A compass search from several starts. The rise is no steeper than the ranges can show.
    const double nearest = bins.front().ideal;
    const double span = bins.back().ideal - nearest;
    struct Axis {
        double NoReturnCurve::*value;
        double low;
        double high;
    };
    const std::array<Axis, 4> axes{
        {{&NoReturnCurve::nearShare, 0, 1},
         {&NoReturnCurve::farShare, 0, 1},
         {&NoReturnCurve::range, nearest, nearest + 2 * span},
         {&NoReturnCurve::width, span / (4 * static_cast<double>(bins.size())), span}}};
    for (int start = 1; start <= 4 && span > 0.05; ++start) {
        NoReturnCurve curve{0, 0.8, nearest + start * span / 4, span / 6};
        double least = cost(curve);
        for (double step = 0.1; step > 1e-5;) {
            const double before = least;
            for (const Axis& axis : axes) {
                for (const double move : {-step, step}) {
                    NoReturnCurve tried = curve;
                    tried.*axis.value =
                        std::clamp(curve.*axis.value + move * (axis.high - axis.low), axis.low, axis.high);
                    if (const double now = cost(tried); now < least)
                        std::tie(curve, least) = std::pair(tried, now);
                }
            }
            step /= before - least > 1e-5 ? 1 : 2;
        }
        if (least < bestCost)
            std::tie(best, bestCost) = std::pair(curve, least);
    }
    return best;
}

QJsonObject errorsOf(const Mixture& mixture, const Support& support, double ownNoiseSd)
{
    // Rounding and the sensor itself will add their parts again.
    const double floor = squared(mixture.noise.floor) - squared(support.quantum) / 12 - squared(ownNoiseSd);
    const NoReturnCurve noReturns = fitNoReturns(mixture.bins, support);
    QJsonObject errors{{"bias", tidy(mixture.line.bias)},
                       {"scale", tidy(mixture.line.scale)},
                       {"noise_sd", floor > 2e-12 ? tidy(std::sqrt(floor)) : 0},
                       {"noise_share", tidy(mixture.noise.share)},
                       {"noise_exponent", mixture.noise.exponent},
                       {"short_share", tidy(mixture.shortShare)},
                       {"long_share", tidy(mixture.longShare)},
                       {"outlier_share", tidy(mixture.randomShare)},
                       {"no_return_share", tidy(noReturns.nearShare)},
                       {"no_return_far_share", tidy(noReturns.farShare)},
                       {"quantum", support.quantum}};
    if (noReturns.farShare > 0) {
        errors["no_return_range"] = tidy(noReturns.range);
        errors["no_return_width"] = tidy(noReturns.width);
    }
    if (mixture.shortShare + mixture.longShare + mixture.randomShare > 0) {
        errors["outlier_min"] = tidy(support.low);
        errors["outlier_max"] = tidy(support.high);
    }
    return merged(neutralErrors(), errors);
}

} // namespace

QJsonObject fitRangeErrors(std::span<const RangeReading> readings, const MixtureOptions& options)
{
    const Support support = supportOf(readings);
    const Mixture guess = firstGuess(readings, support, options);
    Mixture best = guess;
    // A part whose share starts at 0 stays there, so each choice of the three is one run.
    for (int parts = 0; parts < 8; ++parts) {
        Mixture mixture = guess;
        int count = 0;
        int bit = 1;
        for (double* share : {&mixture.shortShare, &mixture.longShare, &mixture.randomShare}) {
            *share = parts & std::exchange(bit, 2 * bit) ? 0.05 : 0;
            count += *share > 0 ? 1 : 0;
        }
        for (int round = 0; round < 60; ++round) {
            const double before = mixture.logLikelihood;
            expect(mixture, support);
            maximise(mixture, support, options);
            if (std::abs(mixture.logLikelihood - before) < 0.01)
                break;
        }
        mixture.logLikelihood -= count * support.penalty;
        if (mixture.logLikelihood > best.logLikelihood)
            best = std::move(mixture);
    }
    return errorsOf(best, support, options.ownNoiseSd);
}

} // namespace simwright::calibration
