#include "core/analysis/ClockOffset.h"

#include "core/analysis/Correlation.h"
#include "core/analysis/Trace.h"

#include <algorithm>

namespace simwright::analysis {
namespace {

constexpr double leastOverlapShare = 0.25;
constexpr double leastOverlapCells = 8;

/// The traces of all pairs, timed from one origin on each clock.
struct Evidence {
    /// The raw traces keep one-sample pulses, and the despiked ones survive outliers.
    std::vector<TracePair> raw;
    std::vector<TracePair> despiked;
    TimeSpan realSpan{Time::max(), Time::min()};
    TimeSpan simSpan{Time::max(), Time::min()};

    double realLength() const { return toSeconds(realSpan.end - realSpan.start); }
    double simLength() const { return toSeconds(simSpan.end - simSpan.start); }
    double shorterLength() const { return std::min(realLength(), simLength()); }
};

Evidence gather(const std::vector<Pairing>& pairings)
{
    constexpr std::size_t mostTraces = 12;
    const auto hasSamples = [](const Pairing& pairing) {
        return pairing.real.size() > 1 && pairing.sim.size() > 1;
    };
    const auto widen = [](TimeSpan& span, const TimeSpan& part) {
        span = {std::min(span.start, part.start), std::max(span.end, part.end)};
    };
    Evidence evidence;
    for (const Pairing& pairing : pairings) {
        if (hasSamples(pairing)) {
            widen(evidence.realSpan, mainSpan(pairing.real));
            widen(evidence.simSpan, mainSpan(pairing.sim));
        }
    }
    for (const Pairing& pairing : pairings) {
        if (!hasSamples(pairing) || evidence.raw.size() >= mostTraces)
            continue;
        for (TracePair& traces : tracesOf(pairing, evidence.realSpan, evidence.simSpan)) {
            evidence.despiked.push_back({traces.real.despiked(), traces.sim.despiked()});
            evidence.raw.push_back(std::move(traces));
        }
    }
    return evidence;
}

/// How well the two sides agree at each of a range of lags.
struct Profile {
    double cellSize = 0;
    LagRange lags;
    /// -log(1 - r²), averaged over the degrees of smoothing and summed over the traces.
    std::vector<double> agreement;
    /// The largest of those terms.
    std::vector<double> strongest;
    /// In cells.
    std::vector<double> overlap;

    Profile(double size, LagRange range)
        : cellSize(size), lags(range), agreement(range.size()), strongest(range.size()), overlap(range.size())
    {
    }

    double secondsAt(double index) const { return (static_cast<double>(lags.first) + index) * cellSize; }

    void add(const Grid& real, const Grid& sim, std::size_t radius, double weight)
    {
        // Beyond this, a closer fit is the luck of where the cells fall.
        constexpr double leastMisfit = 1e-4;
        // Noise alone scores up to about this, divided by the number of independent cells.
        constexpr double luck = 10;
        const auto correlations = crossCorrelate(smoothed(real, radius), smoothed(sim, radius), lags);
        for (std::size_t i = 0; i < correlations.size(); ++i) {
            const auto [r, cells] = correlations[i];
            overlap[i] = std::max(overlap[i], cells);
            if (r <= 0)
                continue;
            const double byLuck = luck * static_cast<double>(2 * radius + 1) / cells;
            const double term = std::max(0.0, -std::log(1 - r * r * (1 - leastMisfit)) - byLuck);
            agreement[i] += weight * term;
            strongest[i] = std::max(strongest[i], term);
        }
    }
};

/// Sharp features show best unsmoothed, and slow ones once the noise is averaged away. The logarithm lets
/// whichever degree of smoothing fits most closely decide.
Profile profileOf(const Evidence& evidence, double cellSize, LagRange lags)
{
    constexpr double leastWindows = 24;
    std::vector<std::size_t> radii{0};
    for (std::size_t radius = 2;
         static_cast<double>(2 * radius + 1) * cellSize * leastWindows <= evidence.shorterLength();
         radius *= 3)
        radii.push_back(radius);
    const double weight = 1 / static_cast<double>(radii.size() + 1);

    Profile profile(cellSize, lags);
    for (const TracePair& traces : evidence.raw)
        profile.add(traces.real.resampled(cellSize), traces.sim.resampled(cellSize), 0, weight);
    for (const TracePair& traces : evidence.despiked) {
        const Grid real = traces.real.resampled(cellSize);
        const Grid sim = traces.sim.resampled(cellSize);
        for (const std::size_t radius : radii)
            profile.add(real, sim, radius, weight);
    }
    return profile;
}

std::size_t indexOfLargest(const std::vector<double>& values)
{
    return static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
}

std::size_t climb(const std::vector<double>& values, std::size_t index)
{
    while (index + 1 < values.size() && values[index + 1] > values[index])
        ++index;
    while (index > 0 && values[index - 1] > values[index])
        --index;
    return index;
}

/// Agreement discounted for a short overlap, in which unrelated stretches often look alike.
std::vector<double> meritOf(const Profile& profile)
{
    // The discount is bounded, so that a far closer fit wins on any overlap.
    constexpr double mostAtStake = 1;
    const double fullest = std::ranges::max(profile.overlap);
    std::vector<double> merit(profile.overlap.size());
    for (std::size_t i = 0; i < merit.size(); ++i) {
        if (profile.overlap[i] >= std::max(leastOverlapCells, leastOverlapShare * fullest)) {
            const double discount = 1 - std::sqrt(profile.overlap[i] / fullest);
            merit[i] = profile.agreement[i] - discount * std::min(profile.agreement[i], mostAtStake);
        }
    }
    return merit;
}

/// The best lag of each stretch in which the merit comes near its highest, the best of all first.
std::vector<std::size_t> peaksOf(const std::vector<double>& merit)
{
    constexpr double peakShare = 0.85;
    constexpr double valleyShare = 0.6;
    const double highest = std::ranges::max(merit);
    std::vector<std::size_t> peaks;
    bool isNewStretch = true;
    for (std::size_t i = 0; i < merit.size(); ++i) {
        if (merit[i] < valleyShare * highest) {
            isNewStretch = true;
        } else if (merit[i] >= peakShare * highest) {
            if (std::exchange(isNewStretch, false))
                peaks.push_back(i);
            else if (merit[i] > merit[peaks.back()])
                peaks.back() = i;
        }
    }
    std::ranges::stable_sort(peaks, std::greater(), [&](std::size_t i) { return merit[i]; });
    return peaks;
}

/// Of the peaks that agree as well as the first but for noise, the one that overlaps most.
std::size_t choosePeak(const Profile& profile, const std::vector<std::size_t>& peaks)
{
    constexpr double noise = 0.25;
    std::size_t chosen = peaks.front();
    for (const std::size_t peak : peaks) {
        if (profile.agreement[peak] >= profile.agreement[peaks.front()] - noise &&
            profile.overlap[peak] > profile.overlap[chosen] + 1)
            chosen = peak;
    }
    return chosen;
}

QString doubtAbout(const Profile& profile, const std::vector<std::size_t>& peaks, std::size_t chosen)
{
    // That of a correlation of 0.7.
    constexpr double weakAgreement = 0.67;
    if (profile.strongest[chosen] < weakAgreement)
        return "the signals match only weakly at any offset; check the alignment";
    if (peaks.size() > 1) {
        const std::size_t rival = peaks[peaks[0] == chosen ? 1 : 0];
        const double apart =
            std::abs(static_cast<double>(rival) - static_cast<double>(chosen)) * profile.cellSize;
        return QStringLiteral("the alignment is ambiguous: the signals match about as well at an offset %1 s "
                              "away; check it")
            .arg(apart, 0, 'g', 4);
    }
    const auto isAsGood = [&](double agreement) { return agreement >= 0.85 * profile.agreement[chosen]; };
    if (static_cast<double>(std::ranges::count_if(profile.agreement, isAsGood)) >
        0.2 * profile.overlap[chosen])
        return "the alignment is ambiguous: the signals match about as well over a wide range of offsets; "
               "check it";
    return {};
}

/// The lag of a peak in seconds, from the parabola through it and its neighbours.
double vertexOf(const Profile& profile, std::size_t peak)
{
    double shift = 0;
    if (peak > 0 && peak + 1 < profile.agreement.size()) {
        const auto misfit = [&](std::size_t i) {
            return std::exp(profile.agreement[peak] - profile.agreement[i]);
        };
        const double curvature = misfit(peak - 1) - 2 + misfit(peak + 1);
        if (curvature > 0)
            shift = (misfit(peak - 1) - misfit(peak + 1)) / (2 * curvature);
    }
    // So close to a whole cell, the samples of two copies of a log are best left to coincide.
    constexpr double negligible = 0.05;
    return profile.secondsAt(static_cast<double>(peak) + (std::abs(shift) < negligible ? 0 : shift));
}

/// As fine as the samples are, within bounds on time and memory.
double finestCell(const Evidence& evidence)
{
    constexpr double mostCells = 3e6;
    double finest = HUGE_VAL;
    for (const TracePair& traces : evidence.raw) {
        const auto [faster, slower] = std::minmax(traces.real.step, traces.sim.step);
        finest = std::min(finest, std::max(faster, slower / 4));
    }
    return std::max(finest, (evidence.realLength() + evidence.simLength()) / mostCells);
}

/// The cell for the search over all lags. A short log within a long one needs more cells to keep its shape.
double searchCell(const Evidence& evidence)
{
    constexpr double usualCells = 65'000;
    constexpr double mostCells = 1'000'000;
    constexpr double cellsInShorter = 500;
    const double total = evidence.realLength() + evidence.simLength();
    return std::clamp(evidence.shorterLength() / cellsInShorter, total / mostCells, total / usualCells);
}

} // namespace

ClockOffset findClockOffset(const std::vector<Pairing>& pairings)
{
    const ClockOffset nothing{{},
                              "the signals are too flat or too short to align by, so the offset is as given"};
    const Evidence evidence = gather(pairings);
    if (evidence.raw.empty())
        return nothing;

    const double finest = finestCell(evidence);
    double cell = std::max(finest, searchCell(evidence));
    const auto cellsIn = [&](double seconds) { return std::lround(seconds / cell); };
    const Profile search =
        profileOf(evidence, cell, {-cellsIn(evidence.realLength()), cellsIn(evidence.simLength())});
    const std::vector<double> merit = meritOf(search);
    if (std::ranges::max(merit) <= 0)
        return nothing;
    const std::vector<std::size_t> peaks = peaksOf(merit);
    const std::size_t chosen = choosePeak(search, peaks);

    double lag = vertexOf(search, climb(search.agreement, chosen));
    while (cell > finest) {
        constexpr int zoom = 8;
        cell = std::max(finest, cell / zoom);
        const Profile closer = profileOf(evidence, cell, {cellsIn(lag) - zoom, cellsIn(lag) + zoom});
        if (const std::size_t best = indexOfLargest(closer.agreement); closer.agreement[best] > 0)
            lag = vertexOf(closer, best);
    }
    return {evidence.simSpan.start - evidence.realSpan.start + fromSeconds(lag),
            doubtAbout(search, peaks, chosen)};
}

} // namespace simwright::analysis
