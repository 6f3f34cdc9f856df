#pragma once

#include "app/workbench/charts/PlotMap.h"
#include "core/analysis/SvgChart.h"

#include <QColor>
#include <QPointF>

namespace simwright {

class Timeline;

using analysis::Extent;

inline double lengthOf(const Extent& extent)
{
    return extent.high - extent.low;
}

inline Extent shifted(const Extent& extent, double by)
{
    return {extent.low + by, extent.high + by};
}

/// `factor` times as long, with `about` staying in its place. It stops where numbers can no longer be told
/// apart.
inline Extent zoomed(const Extent& extent, double about, double factor)
{
    const double length = lengthOf(extent) * factor;
    if (factor < 1 ? length < std::max(1e-7, std::abs(about) * 1e-13) : length > 1e18)
        return extent;
    return {about + (extent.low - about) * factor, about + (extent.high - about) * factor};
}

/// "Range (m)", or whichever of the two there is.
inline QString axisTitle(const QString& quantity, const QString& unit)
{
    return quantity.isEmpty() || unit.isEmpty() ? quantity + unit : quantity + " (" + unit + ')';
}

/// How a line's points are drawn. Those of a Line and of Steps run from left to right.
enum class Stroke { Line, Steps, Path, Dots, Bars };

struct PlotLine {
    /// Empty leaves it out of the legend.
    QString name;
    /// Follows the name in the legend.
    QString reading;
    QColor color;
    Stroke stroke = Stroke::Line;
    bool dashed = false;
    /// So that it still shows where the line above it matches it.
    bool broad = false;
    bool onRightAxis = false;
    /// A y of NaN is a gap.
    std::vector<QPointF> points;
    /// The x of each mark along the top edge.
    std::vector<double> noReturns;
    /// The point at the cursor.
    std::optional<QPointF> marker;
};

struct PlotAxis {
    QString title;
    /// Empty fits the points.
    std::optional<Extent> extent;
    /// What its ticks at 0, 1, 2 and on stand for. Empty shows numbers.
    QStringList names;
};

/// All that one picture of a plot shows. Texts are plain.
struct PlotContent {
    QString title;
    PlotAxis x;
    PlotAxis left;
    PlotAxis right;
    /// The first is drawn on top.
    std::vector<PlotLine> lines;
    /// The right axis is then the scale of its colours.
    std::shared_ptr<const PlotMap> map;
    std::shared_ptr<const Timeline> timeline;
    /// The timeline's bands that are selected.
    std::vector<std::size_t> markedBands;
    std::optional<double> cursor;
    std::optional<double> secondCursor;
    /// Shaded across the plot.
    std::optional<Extent> xBand;
    std::optional<Extent> yBand;
    /// Says why something is missing, or what to do next.
    QString message;
    /// Pixels that the legend leaves free at its right, for buttons.
    int cornerWidth = 0;
};

} // namespace simwright
