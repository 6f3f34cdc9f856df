#include "core/analysis/Comparison.h"

#include "core/analysis/ClockOffset.h"
#include "core/analysis/Pairing.h"

#include <algorithm>

namespace simwright {
namespace {

using analysis::Pairing;
using analysis::Track;

/// From the first sample of one side's paired channels to the last; with none, those of its whole store.
std::optional<TimeSpan> spanOf(const std::vector<Pairing>& pairings, Track Pairing::*side,
                               const SignalStore& store)
{
    if (pairings.empty())
        return store.span();
    std::optional<TimeSpan> whole;
    for (const Pairing& pairing : pairings) {
        if (const auto own = (pairing.*side).span())
            whole =
                whole ? TimeSpan{std::min(whole->start, own->start), std::max(whole->end, own->end)} : own;
    }
    return whole;
}

Time shifted(Time time, Time offset, const ComparisonRequest& request)
{
    constexpr double farthestSeconds = 9.2e9;
    if (std::abs(toSeconds(time) + toSeconds(offset)) > farthestSeconds)
        throw InputError(request.realFile, {}, "the offset moves its times more than 290 years from zero");
    return time + offset;
}

Time chooseOffset(const std::vector<Pairing>& pairings, const TimeSpan& real, const TimeSpan& sim,
                  const ComparisonRequest& request, std::vector<Problem>& warnings)
{
    const auto warn = [&](const QString& cause) {
        warnings.push_back({request.realFile, {}, cause, Severity::Warning});
    };
    const Time startToStart = shifted(sim.start, -real.start, request);
    if (request.alignment == Alignment::Start)
        return shifted(startToStart, request.offset, request);
    if (request.alignment == Alignment::Signal) {
        const analysis::ClockOffset found = analysis::findClockOffset(pairings);
        if (!found.doubt.isEmpty())
            warn(found.doubt);
        if (found.offset)
            return *found.offset;
    }
    if (shifted(real.start, request.offset, request) <= sim.end + analysis::timeSlack &&
        shifted(real.end, request.offset, request) >= sim.start - analysis::timeSlack)
        return request.offset;
    warn(
        "it shares no time with the simulated signals, so their starts are lined up; set an offset, or align "
        "by signal");
    return startToStart;
}

PairResult comparePair(const Pairing& pairing)
{
    if (pairing.kind == PairKind::Scan)
        return analysis::compareScans(pairing);
    return pairing.kind == PairKind::Path ? analysis::comparePaths(pairing)
                                          : analysis::compareSeries(pairing);
}

} // namespace

Comparison compare(const SignalStore& real, const SignalStore& sim, const ComparisonRequest& request)
{
    Comparison comparison{request.offset};
    std::vector<Pairing> pairings;
    for (const ChannelPair& pair : request.pairs)
        pairings.push_back(analysis::resolvePair(pair, real, sim, request, comparison.warnings));

    const auto realSpan = spanOf(pairings, &Pairing::real, real);
    const auto simSpan = spanOf(pairings, &Pairing::sim, sim);
    if (realSpan && simSpan)
        comparison.offset = chooseOffset(pairings, *realSpan, *simSpan, request, comparison.warnings);
    if (realSpan) {
        shifted(realSpan->start, comparison.offset, request);
        shifted(realSpan->end, comparison.offset, request);
    }

    for (Pairing& pairing : pairings) {
        pairing.real.shift(comparison.offset);
        const ErrorFigures& figures = comparison.pairs.emplace_back(comparePair(pairing)).figures;
        if (figures.count == figures.unmatched) {
            comparison.warnings.push_back(
                {request.realFile, pairing.pair.real,
                 QStringLiteral("it never has a value when '%1' has one").arg(pairing.pair.sim),
                 Severity::Warning});
        }
    }
    return comparison;
}

std::vector<std::pair<QString, double>> namedFigures(const ErrorFigures& figures)
{
    return {{"count", static_cast<double>(figures.count)},
            {"unmatched", static_cast<double>(figures.unmatched)},
            {"bias", figures.bias},
            {"rmse", figures.rmse},
            {"median_abs_error", figures.medianAbsError},
            {"p95_abs_error", figures.p95AbsError},
            {"max_abs_error", figures.maxAbsError},
            {"within_tolerance", figures.withinTolerance},
            {"hausdorff", figures.hausdorff}};
}

} // namespace simwright
