#pragma once

#include <simwright/Shape.h>

#include <QLineF>
#include <QPainterPath>

namespace simwright {

/// A mesh as seen from above.
struct Footprint {
    /// The outline of all that it covers, to be filled by winding.
    QPainterPath area;
    /// Its upright faces, which cover nothing.
    QList<QLineF> edges;
    /// Of both.
    QRectF extent;
    double bottom = std::numeric_limits<double>::infinity();
    double top = -std::numeric_limits<double>::infinity();
};

Footprint footprintOf(const TriangleMesh& mesh, const Quat& rotation);

} // namespace simwright
