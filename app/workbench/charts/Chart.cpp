#include "app/workbench/charts/Chart.h"

#include "app/workbench/charts/CurveLines.h"
#include "app/workbench/charts/ImagePlot.h"
#include "app/workbench/charts/SpaceTimeMap.h"
#include "app/workbench/charts/Timeline.h"
#include "app/workbench/style/Theme.h"
#include "core/logs/CsvExport.h"
#include "core/record/ItemStates.h"

#include <QMouseEvent>
#include <QToolTip>

namespace simwright {
namespace {

/// Legend entries for the colours of a map that are not on its scale.
std::vector<PlotLine> keyOf(const PlotMap& map)
{
    const auto shows = [&](bool (*isKind)(double)) {
        return std::ranges::any_of(
            map.cells, [&](const MapCell& cell) { return cell.isFilled() && isKind(cell.reading); });
    };
    std::vector<PlotLine> key;
    if (shows(isNoReturn))
        key.push_back({.name = Chart::tr("no return"), .color = noReturnColor});
    if (shows(isNotSent))
        key.push_back({.name = Chart::tr("not sent"), .color = notSentColor});
    return key;
}

} // namespace

Chart::Chart(TimeAxis& axis, QWidget* parent) : Plot(parent), axis_(axis)
{
    connect(&axis, &TimeAxis::changed, this, &Plot::invalidate);
}

void Chart::setChartData(ChartData data)
{
    const auto bandsOf = [](const ChartData& each) {
        return each.frame.timeline ? each.frame.timeline->bands().size() : 0;
    };
    if (data.kind != data_.kind || !data.map != !data_.map || bandsOf(data) != bandsOf(data_) ||
        data.frame.left.title != data_.frame.left.title)
        Plot::fit();
    data_ = std::move(data);
    invalidate();
}

void Chart::fit()
{
    Plot::fit();
    if (data_.kind == Abscissa::Time)
        axis_.fit();
}

void Chart::writeCsv(QIODevice& output) const
{
    std::vector<ExportedSignal> columns;
    const auto add = [&](const PlacedSignal& placed) {
        if (placed.signal && std::ranges::count(columns, placed.signal, &ExportedSignal::signal) == 0)
            columns.push_back({placed.signal, placed.name, placed.offset});
    };
    for (const Curve& curve : data_.curves)
        add(curve.source);
    for (const Curve& curve : data_.curves)
        add(curve.against);
    if (data_.frame.timeline) {
        for (const Timeline::Band& band : data_.frame.timeline->bands())
            columns.push_back({band.source.signal, band.source.name, band.source.offset});
    }
    writeSignalsCsv(output, columns);
}

QString Chart::readingText(const Curve& curve) const
{
    if (curve.source.signal->size() == 0)
        return {};
    const double reading = readingAt(curve, axis_.cursor());
    if (isNoReturn(reading))
        return tr("no return");
    if (isNotSent(reading) && curve.source.indexAt(axis_.cursor()))
        return tr("no value");
    if (const ChannelState* state = stateOf(curve.source.signal->info(), reading))
        return state->label;
    const QString text = analysis::readable(reading);
    const auto& second = axis_.secondCursor();
    return second ? text + "  Δ " + analysis::readable(readingAt(curve, *second) - reading) : text;
}

PlotLine Chart::lineOf(const Curve& curve, int columns) const
{
    if (data_.kind == Abscissa::Profile)
        return profileLine(curve, axis_.cursor());
    const bool isXy = data_.kind == Abscissa::Xy;
    PlotLine line = isXy ? xyLine(curve, axis_.visible()) : timeLine(curve, axis_.visible(), columns);
    line.reading = readingText(curve);
    if (isXy)
        line.marker = xyPointAt(curve, axis_.cursor());
    return line;
}

PlotContent Chart::content(int columns) const
{
    PlotContent content = data_.frame;
    if (data_.map) {
        content.map = data_.map->picture(axis_.visible(), columns);
        content.lines = keyOf(*content.map);
    } else if (data_.kind == Abscissa::Profile && !data_.curves.empty() &&
               isImage(data_.curves[0].source.signal->info())) {
        // What the legend, the axes and the colour bar leave.
        const QSizeF room = size() - QSize(fontMetrics().height() * 7, fontMetrics().height() * 7 / 2);
        showImage(content, data_.curves[0].source, axis_.cursor(), room);
        content.lines = keyOf(*content.map);
        if (data_.curves.size() > 1)
            content.message = tr("A chart shows one image: %1").arg(data_.curves[0].source.name);
    } else if (content.timeline) {
        content.lines = content.timeline->key();
    } else {
        for (const Curve& curve : data_.curves)
            content.lines.push_back(lineOf(curve, columns));
    }
    if (data_.kind == Abscissa::Time) {
        content.x = {tr("Time (s)"), axis_.visible()};
        content.cursor = axis_.cursor();
        content.secondCursor = axis_.secondCursor();
        if (content.secondCursor)
            content.x.title += tr("     Δt = %1 s").arg(*content.secondCursor - *content.cursor, 0, 'g', 6);
    } else if (data_.kind == Abscissa::Profile) {
        content.x.title = tr("%1 at %2 s").arg(content.x.title).arg(axis_.cursor(), 0, 'f', 2);
    }
    return content;
}

Extent Chart::xExtent() const
{
    return data_.kind == Abscissa::Time ? axis_.visible() : Plot::xExtent();
}

void Chart::setXExtent(const Extent& extent)
{
    if (data_.kind == Abscissa::Time)
        axis_.setVisible(extent);
    else
        Plot::setXExtent(extent);
}

std::optional<double> Chart::secondsAt(QPointF pixel) const
{
    if (data_.kind == Abscissa::Time)
        return scale().fromPixel(pixel).x();
    constexpr int probes = 2000;
    std::optional<double> nearest;
    double least = HUGE_VAL;
    for (const Curve& curve : data_.curves) {
        for (int probe = 0; probe <= probes; ++probe) {
            const double seconds =
                std::lerp(axis_.visible().low, axis_.visible().high, double(probe) / probes);
            const auto point = xyPointAt(curve, seconds);
            const double distance =
                point ? QLineF(scale().toPixel(*point, curve.look.onRightAxis), pixel).length() : HUGE_VAL;
            if (distance < least) {
                least = distance;
                nearest = seconds;
            }
        }
    }
    return nearest;
}

bool Chart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !(shown().map || shown().timeline))
        return Plot::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const QPointF point = scale().fromPixel(help.pos());
    const QString text = shown().map ? shown().map->describe(point) : shown().timeline->describe(point);
    QToolTip::showText(help.globalPos(),
                       text.isEmpty() || !scale().area.contains(help.pos()) ? QString() : plainTip(text),
                       this);
    return true;
}

void Chart::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || startsPan(*event) || data_.kind == Abscissa::Profile) {
        Plot::mousePressEvent(event);
        return;
    }
    constexpr double grabPixels = 5;
    const auto& second = shown().secondCursor;
    const bool isOnSecond =
        second && std::abs(scale().toPixel({*second, 0}).x() - event->position().x()) <= grabPixels;
    dragged_ = isOnSecond || event->modifiers() & Qt::ShiftModifier ? Dragged::SecondCursor : Dragged::Cursor;
    Chart::mouseMoveEvent(event);
}

void Chart::mouseMoveEvent(QMouseEvent* event)
{
    if (dragged_ == Dragged::Nothing) {
        Plot::mouseMoveEvent(event);
    } else if (const auto seconds = secondsAt(event->position())) {
        if (dragged_ == Dragged::Cursor)
            axis_.moveCursor(*seconds);
        else
            axis_.setSecondCursor(seconds);
    }
}

void Chart::mouseReleaseEvent(QMouseEvent* event)
{
    dragged_ = Dragged::Nothing;
    Plot::mouseReleaseEvent(event);
}

} // namespace simwright
