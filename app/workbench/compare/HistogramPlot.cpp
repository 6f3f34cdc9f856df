#include "app/workbench/compare/HistogramPlot.h"

#include "app/workbench/style/Theme.h"

namespace simwright {

Extent toleranceBand(const PairResult& result)
{
    return {-result.pair.tolerance, result.pair.tolerance};
}

QString errorTitle(const PairResult& result)
{
    return axisTitle(result.kind == PairKind::Path ? QObject::tr("Distance") : QObject::tr("Error"),
                     result.unit);
}

void HistogramPlot::display(const PairResult& result)
{
    const Histogram& histogram = result.histogram;
    PlotLine bars{.color = seriesColor(0), .stroke = Stroke::Bars};
    double tallest = 1;
    for (const std::size_t count : histogram.counts) {
        const double middle = static_cast<double>(bars.points.size()) + 0.5;
        bars.points.emplace_back(histogram.low + middle * histogram.binWidth, static_cast<double>(count));
        tallest = std::max(tallest, static_cast<double>(count));
    }
    const std::size_t outside = histogram.below + histogram.above;
    content_ = {.title = tr("Histogram"),
                .x = {errorTitle(result) + (outside > 0 ? tr("; %1 beyond").arg(outside) : QString())},
                .left = {tr("Count"), Extent{0, 1.05 * tallest}},
                .lines = {bars},
                .xBand = toleranceBand(result),
                .message =
                    bars.points.empty() ? tr("The two never have a value at the same time") : QString()};
    invalidate();
}

} // namespace simwright
