#pragma once

#include "app/workbench/view2d/Dxf.h"

#include <QImage>
#include <QPainterPath>

#include <memory>

class QPainter;
class QSvgRenderer;

namespace simwright {

/// A floor plan in its own units, with y up. An image's origin is its bottom-left corner.
class Plan {
public:
    /// Throws InputError.
    explicit Plan(const QString& file);

    static bool knows(const QString& file);

    const QRectF& bounds() const { return bounds_; }
    /// Empty for an image.
    const DxfDrawing& lines() const { return drawing_; }
    /// The painter's transform takes the plan's units to pixels.
    void paint(QPainter& painter) const;

private:
    QRectF bounds_;
    /// Each half the size of the one before, so that thin lines survive zooming out.
    std::vector<QImage> images_;
    std::shared_ptr<QSvgRenderer> svg_;
    DxfDrawing drawing_;
};

} // namespace simwright
