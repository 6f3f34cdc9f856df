#include "core/analysis/SvgChart.h"

#include "core/analysis/Scales.h"

#include <algorithm>

namespace simwright::analysis {
namespace {

constexpr double leftMargin = 76;
constexpr double rightMargin = 20;
constexpr double topMargin = 34;
constexpr double bottomMargin = 46;

QString pixels(double position)
{
    return QString::number(position, 'f', 1);
}

QString text(double x, double y, const QString& anchor, const QString& words, const QString& attributes = {})
{
    return QStringLiteral(R"(<text x="%1" y="%2" text-anchor="%3"%4>%5</text>)")
        .arg(pixels(x), pixels(y), anchor, attributes, words.toHtmlEscaped());
}

} // namespace

QString readable(double number)
{
    if (!isValue(number))
        return QStringLiteral("–");
    const bool isLong = std::abs(number) >= 1e4 && std::abs(number) < 1e12;
    return isLong ? QString::number(number, 'f', 0) : QString::number(number, 'g', 4);
}

void Extent::include(double value)
{
    if (isValue(value))
        *this = {std::min(low, value), std::max(high, value)};
}

Extent Extent::padded() const
{
    if (low > high)
        return {0, 1};
    const double size = std::max(std::abs(low), std::abs(high));
    const double margin = high - low > 1e-9 * size ? 0.05 * (high - low) : (size > 0 ? 0.05 * size : 1);
    return {low - margin, high + margin};
}

SvgChart::SvgChart(QString title, int width, int height, Axis x, Axis y)
    : title_(std::move(title)),
      width_(width),
      height_(height),
      x_(std::move(x)),
      y_(std::move(y)),
      legendEnd_(width - rightMargin)
{
}

double SvgChart::pixelX(double x) const
{
    const double share = (x - x_.extent.low) / (x_.extent.high - x_.extent.low);
    return std::lerp(leftMargin, width_ - rightMargin, std::clamp(share, 0.0, 1.0));
}

double SvgChart::pixelY(double y) const
{
    const double share = (y - y_.extent.low) / (y_.extent.high - y_.extent.low);
    return std::lerp(height_ - bottomMargin, topMargin, std::clamp(share, 0.0, 1.0));
}

void SvgChart::addLine(std::span<const Point> points, const QString& color)
{
    QString path;
    bool isDrawing = false;
    for (const Point& point : points) {
        if (isValue(point.y)) {
            const QString place = pixels(pixelX(point.x)) + ' ' + pixels(pixelY(point.y));
            // A stroke of no length has round caps, so a lone sample shows as a dot.
            path += isDrawing ? QString('L' + place) : QString('M' + place + "h0");
        }
        isDrawing = isValue(point.y);
    }
    marks_ += QStringLiteral(R"(<path class="series" d="%1" fill="none" stroke="%2" stroke-width="1.4" )"
                             R"(stroke-opacity="0.85" stroke-linecap="round" stroke-linejoin="round"/>)")
                  .arg(path, color);
}

QString SvgChart::rectangle(Extent x, Extent y, const QString& color) const
{
    return QStringLiteral(R"(<rect x="%1" y="%2" width="%3" height="%4" fill="%5"/>)")
        .arg(pixels(pixelX(x.low)), pixels(pixelY(y.high)), pixels(pixelX(x.high) - pixelX(x.low)),
             pixels(pixelY(y.low) - pixelY(y.high)), color);
}

void SvgChart::addBar(Extent x, double height, const QString& color)
{
    const double gap = 0.06 * (x.high - x.low);
    marks_ += rectangle({x.low + gap, x.high - gap}, {0, height}, color);
}

void SvgChart::addBand(Extent x, Extent y)
{
    bands_ += rectangle(x, y, "#e6f4ef");
}

void SvgChart::addLegend(const QString& label, const QString& color)
{
    constexpr double letterWidth = 7;
    legendEnd_ -= letterWidth * static_cast<double>(label.size());
    marks_ += text(legendEnd_, 20, "start", label) +
              QStringLiteral(R"(<path d="M%1 16h16" stroke="%2" stroke-width="3"/>)")
                  .arg(pixels(legendEnd_ - 22), color);
    legendEnd_ -= 38;
}

QString SvgChart::grid() const
{
    const double right = width_ - rightMargin;
    const double bottom = height_ - bottomMargin;
    QString lines;
    QString labels;
    for (const double tick : ticksOf(x_.extent, (right - leftMargin) / 55)) {
        lines += 'M' + pixels(pixelX(tick)) + ' ' + pixels(topMargin) + 'V' + pixels(bottom);
        labels += text(pixelX(tick), bottom + 17, "middle", tickLabel(tick));
    }
    for (const double tick : ticksOf(y_.extent, (bottom - topMargin) / 26)) {
        lines += 'M' + pixels(leftMargin) + ' ' + pixels(pixelY(tick)) + 'H' + pixels(right);
        labels += text(leftMargin - 7, pixelY(tick) + 4, "end", tickLabel(tick));
    }
    return QStringLiteral(
               R"(<path d="%1" stroke="#dfe3e8"/><path d="M%2 %3V%4H%5" fill="none" stroke="#7b8594"/>)")
               .arg(lines, pixels(leftMargin), pixels(topMargin), pixels(bottom), pixels(right)) +
           labels + text((leftMargin + right) / 2, height_ - 8, "middle", x_.title) +
           text(-(topMargin + bottom) / 2, 14, "middle", y_.title, " transform=\"rotate(-90)\"");
}

QString SvgChart::svg() const
{
    return QStringLiteral(R"(<svg viewBox="0 0 %1 %2" role="img" font-family="sans-serif" font-size="12" )"
                          R"(fill="#3d4654"><title>%3</title>)")
               .arg(QString::number(width_), QString::number(height_), title_.toHtmlEscaped()) +
           bands_ + grid() + marks_ +
           text(leftMargin, 20, "start", title_, R"( font-size="13" font-weight="bold")") + "</svg>\n";
}

} // namespace simwright::analysis
