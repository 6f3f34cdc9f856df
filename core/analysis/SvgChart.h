#pragma once

#include "core/analysis/Comparison.h"

namespace simwright::analysis {

/// A number for people to read, to four digits, or a dash for NaN.
QString readable(double number);

/// The stretch of values that an axis covers.
struct Extent {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    /// Ignores what is not a value.
    void include(double value);
    /// With a margin, and with some length even if it holds one value or none.
    Extent padded() const;
};

struct Axis {
    QString title;
    Extent extent;
};

/// A chart as an SVG element that needs no style sheet. Texts are given plain.
class SvgChart {
public:
    struct Point {
        double x = 0;
        /// Not a value: a break in the line.
        double y = 0;
    };

    SvgChart(QString title, int width, int height, Axis x, Axis y);

    void addLine(std::span<const Point> points, const QString& color);
    void addBar(Extent x, double height, const QString& color);
    /// Shades a rectangle, as far as it lies within the axes.
    void addBand(Extent x, Extent y);
    void addLegend(const QString& label, const QString& color);
    QString svg() const;

private:
    double pixelX(double x) const;
    double pixelY(double y) const;
    QString rectangle(Extent x, Extent y, const QString& color) const;
    QString grid() const;

    QString title_;
    int width_;
    int height_;
    Axis x_;
    Axis y_;
    QString bands_;
    QString marks_;
    double legendEnd_;
};

} // namespace simwright::analysis
