#pragma once

#include "app/workbench/view2d/Footprint.h"

#include <QHash>
#include <QImage>

#include <functional>

class QPainter;

// What lets a plan show thousands of moving bodies: each is a stamp, and all that stands still is one
// picture.

namespace simwright {

/// Paints each look once for each heading, and then copies it.
class Stamps {
public:
    /// Anything longer on the screen is worth painting in full.
    static constexpr double largestPx = 40;

    /// `look` tells apart what `paint` would paint differently. `paint` is given the transform from the
    /// footprint to the stamp's pixels.
    void put(QPainter& painter, const QPointF& pixel, const Footprint& footprint, double heading,
             quint64 look, const std::function<void(QPainter&, const QTransform&)>& paint);
    /// Call it before each frame. `generation` changes when a footprint may have died, or the theme changed.
    void prepare(double pixelsPerMetre, std::size_t generation);

private:
    QHash<std::pair<const Footprint*, quint64>, QImage> images_;
    double pixelsPerMetre_ = 0;
    std::size_t generation_ = 0;
};

/// A picture that is painted again only when its key changes.
class Backdrop {
public:
    void show(QPainter& painter, std::size_t key, const std::function<void(QPainter&)>& paint);

private:
    QImage image_;
    std::size_t key_ = 0;
};

} // namespace simwright
