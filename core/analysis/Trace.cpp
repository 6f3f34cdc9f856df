#include "core/analysis/Trace.h"

#include "core/analysis/Statistics.h"

#include <algorithm>

namespace simwright::analysis {
namespace {

using Reader = std::function<double(const Track&, std::size_t)>;

/// Samples that share a time are averaged.
Trace traceOf(const Track& track, const TimeSpan& span, const Reader& read)
{
    Trace trace{.step = track.typicalStep()};
    int repeats = 0;
    forEachWithin(track, span, [&](std::size_t i) {
        const double value = read(track, i);
        if (!isValue(value))
            return;
        const double time = toSeconds(track.time(i) - span.start);
        if (trace.times.empty() || time > trace.times.back()) {
            trace.times.push_back(time);
            trace.values.push_back(value);
            repeats = 1;
        } else {
            trace.values.back() += (value - trace.values.back()) / ++repeats;
        }
    });
    return trace;
}

bool varies(const Trace& trace)
{
    return std::ranges::adjacent_find(trace.values, std::not_equal_to()) != trace.values.end();
}

/// Whether no-returns come in stretches, as when nothing is in view, and not one by one, as dropouts do.
bool hasSilentStretches(const Track& track)
{
    std::size_t silent = 0;
    std::size_t continued = 0;
    for (std::size_t i = 1; i < track.size(); ++i) {
        if (isNoReturn(track.value(i, 0))) {
            ++silent;
            continued += isNoReturn(track.value(i - 1, 0)) ? 1 : 0;
        }
    }
    return 2 * continued > silent;
}

std::vector<Reader> readersOf(const Pairing& pairing)
{
    if (pairing.kind == PairKind::Scan)
        return {[](const Track& track, std::size_t i) { return track.median(i); }};

    constexpr int mostElements = 4;
    const int elements = std::min(pairing.width(), mostElements);
    const double turn = pairing.turn();
    std::vector<Reader> readers;
    for (int n = 0; n < elements; ++n) {
        const int element = n * pairing.width() / elements;
        if (turn == 0) {
            readers.emplace_back([=](const Track& track, std::size_t i) { return track.value(i, element); });
            continue;
        }
        // The sine and cosine of an angle do not jump where it wraps.
        for (const double phase : {0.0, pi / 2}) {
            readers.emplace_back([=](const Track& track, std::size_t i) {
                return std::sin(track.value(i, element) * 2 * pi / turn + phase);
            });
        }
    }
    if (hasSilentStretches(pairing.real) && hasSilentStretches(pairing.sim)) {
        readers.emplace_back([](const Track& track, std::size_t i) {
            const double reading = track.value(i, 0);
            return isNotSent(reading) ? notSent : static_cast<double>(isNoReturn(reading));
        });
    }
    return readers;
}

} // namespace

Trace Trace::despiked() const
{
    constexpr std::size_t window = 7;
    // About four standard deviations of Gaussian noise.
    constexpr double deviationsInSpike = 7;
    Trace clean = *this;
    if (values.size() < window)
        return clean;
    std::vector<double> deviations(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::array<double, window> around{};
        const std::size_t first = std::min(i - std::min(i, window / 2), values.size() - window);
        std::copy_n(&values[first], window, around.begin());
        clean.values[i] = quantile(around, 0.5);
        deviations[i] = std::abs(values[i] - clean.values[i]);
    }
    const double limit = deviationsInSpike * quantile(deviations, 0.5);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::abs(values[i] - clean.values[i]) <= limit)
            clean.values[i] = values[i];
    }
    return clean;
}

Grid Trace::resampled(double cellSize) const
{
    const auto position = [&](std::size_t i) { return times[i] / cellSize + 0.5; };
    const std::size_t cells = static_cast<std::size_t>(position(times.size() - 1)) + 1;
    Grid sums(cells);
    std::vector<float> covered(cells);
    for (std::size_t i = 1; i < times.size(); ++i) {
        if (times[i] - times[i - 1] > std::max(stepsInGap * step, cellSize))
            continue;
        const double start = position(i - 1);
        const double end = position(i);
        for (double from = start; from < end;) {
            const auto cell = static_cast<std::size_t>(from);
            const double to = std::min(end, static_cast<double>(cell + 1));
            const double share = ((from + to) / 2 - start) / (end - start);
            const auto length = static_cast<float>(to - from);
            // Measuring from the first value keeps the precision of a small signal on a large level.
            sums[cell] += length * (values[i - 1] - values[0] + share * (values[i] - values[i - 1]));
            covered[cell] += length;
            from = to;
        }
    }
    constexpr float leastCover = 0.25F;
    for (std::size_t cell = 0; cell < cells; ++cell)
        sums[cell] = covered[cell] >= leastCover ? sums[cell] / covered[cell] : notSent;
    return sums;
}

TimeSpan mainSpan(const Track& track)
{
    std::size_t first = 0;
    std::size_t last = track.size() - 1;
    const std::size_t fringe = track.size() / 20;
    const TimeSpan core{track.time(fringe), track.time(last - fringe)};
    const Time reach = core.end - core.start;
    while (core.start - track.time(first) > reach)
        ++first;
    while (track.time(last) - core.end > reach)
        --last;
    return {track.time(first), track.time(last)};
}

std::vector<TracePair> tracesOf(const Pairing& pairing, const TimeSpan& realSpan, const TimeSpan& simSpan)
{
    std::vector<TracePair> traces;
    for (const Reader& read : readersOf(pairing)) {
        TracePair pair{traceOf(pairing.real, realSpan, read), traceOf(pairing.sim, simSpan, read)};
        if (varies(pair.real) && varies(pair.sim))
            traces.push_back(std::move(pair));
    }
    return traces;
}

Grid smoothed(const Grid& grid, std::size_t radius)
{
    const std::size_t window = 2 * radius + 1;
    Grid result(grid.size(), notSent);
    double sum = 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < grid.size(); ++i) {
        if (isValue(grid[i])) {
            sum += grid[i];
            ++count;
        }
        if (i >= window && isValue(grid[i - window])) {
            sum -= grid[i - window];
            --count;
        }
        if (i + 1 >= window && 10 * count >= 9 * window)
            result[i - radius] = sum / static_cast<double>(count);
    }
    return result;
}

} // namespace simwright::analysis
