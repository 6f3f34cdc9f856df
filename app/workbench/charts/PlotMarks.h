#pragma once

#include "app/workbench/charts/PlotContent.h"

#include <QRect>

class QPainter;
class QPalette;

namespace simwright {

/// Maps between a plot's numbers and the pixels within its axes. The axes must have their extents.
struct PlotScale {
    const PlotContent& content;
    QRectF area;

    QPointF toPixel(QPointF point, bool onRightAxis = false) const;
    QPointF fromPixel(QPointF pixel, bool onRightAxis = false) const;
};

/// What lies over the lines: a map, bands, lone samples, no-returns, cursors and the message.
void paintMarks(QPainter& painter, const PlotScale& scale, const QPalette& palette);

} // namespace simwright
