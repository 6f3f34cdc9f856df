#pragma once

#include "app/workbench/charts/Curve.h"

#include <QImage>

class QPainter;

namespace simwright {

struct PlotScale;

/// Channels of states as bands against time. The first is on top, and each is one unit of Y high.
class Timeline {
public:
    struct Band {
        /// Without what all names share.
        QString name;
        /// What a click on it selects.
        QString item;
        PlacedSignal source;
    };

    explicit Timeline(std::vector<Band> bands);

    const std::vector<Band>& bands() const { return bands_; }
    Extent extent() const { return {0, static_cast<double>(bands_.size())}; }
    double centreOf(std::size_t band) const { return static_cast<double>(bands_.size() - band) - 0.5; }
    /// Null above and below the bands.
    const Band* bandAt(double y) const;
    /// Each state once, for the legend.
    const std::vector<PlotLine>& key() const { return key_; }
    bool hasSamples() const;
    /// "robot3: Fetching, from 4 to 9.5 s". Empty where there is no state.
    QString describe(QPointF point) const;

    /// Where there are more bands than pixels, each row of pixels shows one of its bands.
    void paint(QPainter& painter, const PlotScale& scale) const;

private:
    /// All that a picture depends on: the ends of both axes, its size, and how far the run has come.
    using View = std::array<double, 7>;

    static void paintRow(const Band& band, const Extent& time, std::span<QRgb> pixels);
    QImage pictureOf(const PlotScale& scale, QSize size) const;

    std::vector<Band> bands_;
    std::vector<PlotLine> key_;
    mutable View pictured_{};
    mutable QImage picture_;
};

} // namespace simwright
