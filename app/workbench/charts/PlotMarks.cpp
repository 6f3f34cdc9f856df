#include "app/workbench/charts/PlotMarks.h"

#include "app/workbench/charts/Timeline.h"
#include "app/workbench/style/Theme.h"

#include <QPainter>
#include <QPalette>

namespace simwright {
namespace {

void paintBands(QPainter& painter, const PlotScale& scale)
{
    const PlotContent& content = scale.content;
    if (!content.xBand && !content.yBand)
        return;
    const Extent x = content.xBand.value_or(*content.x.extent);
    const Extent y = content.yBand.value_or(*content.left.extent);
    QColor color = seriesColor(2);
    color.setAlpha(30);
    painter.fillRect(QRectF(scale.toPixel({x.low, y.high}), scale.toPixel({x.high, y.low})) & scale.area,
                     color);
}

/// A sample between two gaps has no line to show it.
void paintLoneSamples(QPainter& painter, const PlotScale& scale, const PlotLine& line)
{
    if (line.stroke == Stroke::Dots || line.stroke == Stroke::Bars)
        return;
    // The index before the first wraps round, and so is out of range too.
    const auto isDrawn = [&](std::size_t i) { return i < line.points.size() && isValue(line.points[i].y()); };
    for (std::size_t i = 0; i < line.points.size(); ++i) {
        if (isDrawn(i) && !isDrawn(i - 1) && !isDrawn(i + 1))
            painter.fillRect(
                QRectF(scale.toPixel(line.points[i], line.onRightAxis) - QPointF(1.5, 1.5), QSizeF(3, 3)),
                line.color);
    }
}

/// Each line that has any gets a row of its own, as far as the rows reach.
void paintNoReturns(QPainter& painter, const PlotScale& scale)
{
    constexpr int rows = 3;
    constexpr double rowHeight = 5;
    int row = 0;
    for (const PlotLine& line : scale.content.lines) {
        if (line.noReturns.empty())
            continue;
        const double top = scale.area.top() + rowHeight * (row++ % rows);
        for (const double x : line.noReturns)
            painter.fillRect(QRectF(scale.toPixel({x, 0}).x() - 1, top, 2, rowHeight - 1), line.color);
    }
}

void paintCursors(QPainter& painter, const PlotScale& scale, const QPalette& palette)
{
    const PlotContent& content = scale.content;
    const auto rule = [&](double x, const QPen& pen) {
        const double pixel = std::clamp(scale.toPixel({x, 0}).x(), -10.0, scale.area.right() + 10);
        painter.setPen(pen);
        painter.drawLine(QPointF(pixel, scale.area.top()), QPointF(pixel, scale.area.bottom()));
    };
    // A map has every colour, so the cursors need a backing to show on it.
    for (const std::optional<double>& cursor : {content.cursor, content.secondCursor}) {
        if (cursor && (content.map || content.timeline))
            rule(*cursor, QPen(palette.color(QPalette::Base), 3));
    }
    if (content.cursor)
        rule(*content.cursor, QPen(themeColors().selection, 1));
    if (content.secondCursor)
        rule(*content.secondCursor, QPen(palette.color(QPalette::Text), 1, Qt::DashLine));

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette.color(QPalette::Base));
    for (const PlotLine& line : content.lines) {
        painter.setBrush(line.color);
        if (line.marker)
            painter.drawEllipse(scale.toPixel(*line.marker, line.onRightAxis), 3.5, 3.5);
    }
}

/// In the middle of an empty plot, and otherwise along its bottom.
void paintMessage(QPainter& painter, const PlotScale& scale, const QPalette& palette)
{
    if (scale.content.message.isEmpty())
        return;
    const bool isEmpty =
        !(scale.content.timeline && scale.content.timeline->hasSamples()) &&
        !(scale.content.map && std::ranges::any_of(scale.content.map->cells, &MapCell::isFilled)) &&
        std::ranges::all_of(scale.content.lines, [](const PlotLine& line) { return line.points.empty(); });
    const int flags = Qt::TextWordWrap | Qt::AlignHCenter | (isEmpty ? Qt::AlignVCenter : Qt::AlignBottom);
    const QRectF room = scale.area.adjusted(8, 4, -8, -4);
    QColor backing = palette.color(QPalette::Base);
    backing.setAlpha(220);
    painter.fillRect(painter.boundingRect(room, flags, scale.content.message).adjusted(-4, -1, 4, 1),
                     backing);
    painter.setPen(palette.color(QPalette::PlaceholderText));
    painter.drawText(room, flags, scale.content.message);
}

} // namespace

QPointF PlotScale::toPixel(QPointF point, bool onRightAxis) const
{
    const Extent& x = *content.x.extent;
    const Extent& y = *(onRightAxis ? content.right : content.left).extent;
    return {area.left() + (point.x() - x.low) / lengthOf(x) * area.width(),
            area.bottom() - (point.y() - y.low) / lengthOf(y) * area.height()};
}

QPointF PlotScale::fromPixel(QPointF pixel, bool onRightAxis) const
{
    const Extent& x = *content.x.extent;
    const Extent& y = *(onRightAxis ? content.right : content.left).extent;
    return {std::lerp(x.low, x.high, (pixel.x() - area.left()) / std::max(1.0, area.width())),
            std::lerp(y.low, y.high, (area.bottom() - pixel.y()) / std::max(1.0, area.height()))};
}

void paintMarks(QPainter& painter, const PlotScale& scale, const QPalette& palette)
{
    if (scale.content.map)
        paintMap(painter, scale);
    painter.save();
    painter.setClipRect(scale.area.adjusted(-1, 0, 1, 0));
    if (scale.content.timeline)
        scale.content.timeline->paint(painter, scale);
    paintBands(painter, scale);
    for (const PlotLine& line : scale.content.lines)
        paintLoneSamples(painter, scale, line);
    paintNoReturns(painter, scale);
    paintCursors(painter, scale, palette);
    paintMessage(painter, scale, palette);
    painter.restore();
}

} // namespace simwright
