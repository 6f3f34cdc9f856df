#pragma once

#include "core/analysis/SvgChart.h"

#include <QColor>
#include <QPointF>

class QPainter;

namespace simwright {

struct PlotScale;

struct MapBand {
    QString name;
    /// Along the Y axis.
    analysis::Extent place;
};

struct MapCell {
    double reading = notSent;
    /// Where cells share a pixel, the most unusual one shows. Negative before the first sample and after the
    /// last.
    double unusualness = -1;

    bool isFilled() const { return unusualness >= 0; }
};

/// Readings as colours: bands along Y, and equal slices of time along X.
struct PlotMap {
    /// From the bottom up.
    std::vector<MapBand> bands;
    /// The Y axis shows the bands' names instead of numbers.
    bool namesBands = false;
    analysis::Extent time;
    int columns = 0;
    /// Band by band.
    std::vector<MapCell> cells;
    /// The ends of the colour scale.
    analysis::Extent values;
    /// So that what comes near a range sensor lights up.
    bool lowIsBright = false;

    const MapCell& cell(std::size_t band, int column) const { return cells[band * columns + column]; }
    QRgb colorOf(double reading) const;
    /// "gate_3.range: 1.2". Empty where there is no sample.
    QString describe(QPointF point) const;
};

constexpr QRgb noReturnColor = 0xffb4b4b4;
constexpr QRgb notSentColor = 0xffffffff;
/// The colour bar takes this much between the plot and its right axis.
constexpr int colorBarRoom = 14;

/// The map of the scale's content, with its colour bar.
void paintMap(QPainter& painter, const PlotScale& scale);

} // namespace simwright
