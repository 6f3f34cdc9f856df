#pragma once

#include "app/workbench/charts/Curve.h"

// What there is to draw of a curve.
namespace simwright {

/// Against time: the least and greatest value in each of `columns` slices of `view`.
PlotLine timeLine(const Curve& curve, const Extent& view, int columns);
/// Against Curve::against, over the time in `view`. Of a long stretch it takes evenly spaced samples.
PlotLine xyLine(const Curve& curve, const Extent& view);
/// One sample's numbers against their angles in degrees, or else their indices.
PlotLine profileLine(const Curve& curve, double seconds);

/// The point of an XY curve at an instant, if it has one.
std::optional<QPointF> xyPointAt(const Curve& curve, double seconds);
/// The reading in force at an instant.
double readingAt(const Curve& curve, double seconds);

} // namespace simwright
