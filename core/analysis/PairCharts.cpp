#include "core/analysis/PairCharts.h"

#include "core/analysis/SvgChart.h"
#include "core/analysis/Track.h"

#include <algorithm>

namespace simwright::analysis {
namespace {

// From the Okabe-Ito palette, which colour-blind readers can tell apart.
const QString realColor = QStringLiteral("#e69f00");
const QString simColor = QStringLiteral("#0072b2");
const QString errorColor = QStringLiteral("#4b5563");

constexpr int fullWidth = 960;
constexpr int residualWidth = 580;
constexpr int chartHeight = 270;
constexpr int mostElements = 4;

using Line = std::vector<SvgChart::Point>;

QString withUnit(const QString& title, const QString& unit)
{
    return unit.isEmpty() ? title : title + " (" + unit + ')';
}

QString errorTitle(const PairResult& result)
{
    return withUnit(result.kind == PairKind::Path ? "Distance" : "Simulated − real", result.unit);
}

/// The time that the charts cover: what was compared, or failing that all there is.
struct TimeAxis {
    TimeSpan span{};
    Time origin{};

    explicit TimeAxis(const PairResult& result)
    {
        for (const SignalPtr& signal : {result.residual, result.sim, result.real}) {
            if (const auto own = Track(signal).span(); own && span.start == span.end)
                span = *own;
        }
        // Labels could not tell Unix times apart.
        if (std::chrono::abs(span.start) > std::chrono::hours(24))
            origin = std::chrono::floor<std::chrono::seconds>(span.start);
    }

    double seconds(Time time) const { return toSeconds(time - origin); }

    Axis axis() const
    {
        const Extent extent{seconds(span.start), seconds(span.end)};
        return {origin == Time{} ? QStringLiteral("Time (s)")
                                 : QStringLiteral("Time after %1 s (s)").arg(toSeconds(origin), 0, 'f', 0),
                span.end > span.start ? extent : extent.padded()};
    }
};

/// The least and greatest value of each pixel column, so that no spike is lost. The line breaks at a column
/// that has samples but no value, and at a gap in time.
Line decimated(const Track& track, int element, const TimeAxis& time, int columns)
{
    const double columnWidth = toSeconds(time.span.end - time.span.start) / columns;
    const double gap = std::max(stepsInGap * track.typicalStep(), 2 * columnWidth);
    Line line;
    std::size_t i = std::min(track.signal()->countUpTo(time.span.start - Time(1)), track.size());
    const std::size_t end = std::min(track.signal()->countUpTo(time.span.end), track.size());
    while (i < end) {
        const double start = time.seconds(track.time(i));
        if (!line.empty() && start - time.seconds(track.time(i - 1)) > gap)
            line.push_back({start, notSent});
        SvgChart::Point least{start, notSent};
        SvgChart::Point greatest = least;
        for (; i < end && time.seconds(track.time(i)) <= start + columnWidth; ++i) {
            const SvgChart::Point point{time.seconds(track.time(i)), track.value(i, element)};
            if (isValue(point.y) && !(least.y <= point.y))
                least = point;
            if (isValue(point.y) && !(greatest.y >= point.y))
                greatest = point;
        }
        line.push_back(least.x <= greatest.x ? least : greatest);
        if (least.y < greatest.y)
            line.push_back(least.x <= greatest.x ? greatest : least);
    }
    return line;
}

/// A line for each of a signal's first few elements. It widens `extent` to hold them.
std::vector<Line> linesOf(const SignalPtr& signal, const TimeAxis& time, int columns, Extent& extent)
{
    const Track track(signal);
    std::vector<Line> lines;
    for (int element = 0; element < std::min(track.info().width, mostElements); ++element) {
        for (const SvgChart::Point& point : lines.emplace_back(decimated(track, element, time, columns)))
            extent.include(point.y);
    }
    return lines;
}

} // namespace

QString overlayChart(const PairResult& result)
{
    const TimeAxis time(result);
    Extent values;
    const std::vector<Line> real = linesOf(result.real, time, fullWidth, values);
    const std::vector<Line> sim = linesOf(result.sim, time, fullWidth, values);
    const QString quantity = result.kind == PairKind::Scan   ? "Median range"
                             : result.kind == PairKind::Path ? "Coordinates"
                                                             : "Value";
    const int width = result.real->info().width;
    const QString title =
        width > mostElements
            ? QStringLiteral("Overlay: the first %1 of %2 elements").arg(mostElements).arg(width)
            : QStringLiteral("Overlay");
    SvgChart chart(title, fullWidth, chartHeight, time.axis(),
                   {withUnit(quantity, result.unit), values.padded()});
    for (const Line& line : real)
        chart.addLine(line, realColor);
    for (const Line& line : sim)
        chart.addLine(line, simColor);
    chart.addLegend("Simulated", simColor);
    chart.addLegend("Real", realColor);
    return chart.svg();
}

QString residualChart(const PairResult& result)
{
    const TimeAxis time(result);
    Extent errors{0, 0};
    const std::vector<Line> lines = linesOf(result.residual, time, residualWidth, errors);
    SvgChart chart(result.kind == PairKind::Scan ? "Residual: the median of each scan" : "Residual",
                   residualWidth, chartHeight, time.axis(), {errorTitle(result), errors.padded()});
    chart.addBand(time.axis().extent, {-result.pair.tolerance, result.pair.tolerance});
    for (const Line& line : lines)
        chart.addLine(line, errorColor);
    return chart.svg();
}

QString histogramChart(const PairResult& result)
{
    const Histogram& histogram = result.histogram;
    const auto edge = [&](std::size_t bin) {
        return histogram.low + histogram.binWidth * static_cast<double>(bin);
    };
    // Below five the axis would count in fractions.
    Extent counts{0, 5};
    for (const std::size_t count : histogram.counts)
        counts.include(1.05 * static_cast<double>(count));
    const std::size_t outside = histogram.below + histogram.above;
    SvgChart chart(outside > 0 ? QStringLiteral("Histogram: %1 lie beyond the axis").arg(outside)
                               : QStringLiteral("Histogram"),
                   fullWidth - residualWidth, chartHeight,
                   {errorTitle(result), Extent{edge(0), edge(histogram.counts.size())}.padded()},
                   {"Count", counts});
    chart.addBand({-result.pair.tolerance, result.pair.tolerance}, counts);
    for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin)
        chart.addBar({edge(bin), edge(bin + 1)}, static_cast<double>(histogram.counts[bin]), errorColor);
    return chart.svg();
}

} // namespace simwright::analysis
