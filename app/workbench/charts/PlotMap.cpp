#include "app/workbench/charts/PlotMap.h"

#include "app/workbench/charts/PlotMarks.h"
#include "app/workbench/style/Theme.h"
#include "core/analysis/Scales.h"

#include <QObject>
#include <QPainter>

namespace simwright {
namespace {

struct PixelRange {
    int first = 0;
    int end = 0;
};

/// The pixels between two edges, and one at least if the edges are in view.
PixelRange pixelsBetween(double from, double to, int count)
{
    if (!(to > 0 && from < count))
        return {};
    const int first = std::min(qRound(std::max(from, 0.0)), count - 1);
    return {first, std::max(first + 1, qRound(std::min<double>(to, count)))};
}

struct PixelLine {
    explicit PixelLine(int width) : colors(width), unusualness(width, -1) {}

    std::vector<QRgb> colors;
    std::vector<double> unusualness;
};

/// Where cells share a pixel, the most unusual one shows.
std::shared_ptr<const PixelLine> withBand(PixelLine line, const PlotMap& map, std::size_t band,
                                          const std::vector<PixelRange>& across)
{
    for (int column = 0; column < map.columns; ++column) {
        const MapCell& cell = map.cell(band, column);
        for (int x = across[column].first; x < across[column].end && cell.isFilled(); ++x) {
            if (cell.unusualness > line.unusualness[x]) {
                line.unusualness[x] = cell.unusualness;
                line.colors[x] = map.colorOf(cell.reading);
            }
        }
    }
    return std::make_shared<const PixelLine>(std::move(line));
}

QImage pictureOf(const PlotMap& map, const PlotScale& scale, double pixelRatio)
{
    QImage picture((scale.area.size() * pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied);
    if (picture.isNull())
        return picture;
    picture.fill(Qt::transparent);
    const auto pixelOf = [&](double x, double y) {
        return (scale.toPixel({x, y}) - scale.area.topLeft()) * pixelRatio;
    };
    const auto edge = [&](int column) {
        return pixelOf(std::lerp(map.time.low, map.time.high, double(column) / map.columns), 0).x();
    };
    std::vector<PixelRange> across;
    for (int column = 0; column < map.columns; ++column)
        across.push_back(pixelsBetween(edge(column), edge(column + 1), picture.width()));

    // Most bands are several pixels high, and their rows share one line.
    std::vector<std::shared_ptr<const PixelLine>> rows(picture.height());
    for (std::size_t band = 0; band < map.bands.size(); ++band) {
        const Extent& place = map.bands[band].place;
        const PixelRange down =
            pixelsBetween(pixelOf(0, place.high).y(), pixelOf(0, place.low).y(), picture.height());
        std::shared_ptr<const PixelLine> own;
        for (int y = down.first; y < down.end; ++y) {
            if (!rows[y] && !own)
                own = withBand(PixelLine(picture.width()), map, band, across);
            rows[y] = rows[y] ? withBand(*rows[y], map, band, across) : own;
        }
    }
    for (int y = 0; y < picture.height(); ++y) {
        if (rows[y])
            std::ranges::copy(rows[y]->colors, reinterpret_cast<QRgb*>(picture.scanLine(y)));
    }
    return picture;
}

} // namespace

QRgb PlotMap::colorOf(double reading) const
{
    if (!isValue(reading))
        return isNoReturn(reading) ? noReturnColor : notSentColor;
    const double share = (reading - values.low) / lengthOf(values);
    return toQColor(analysis::rampAt(lowIsBright ? 1 - share : share)).rgb();
}

QString PlotMap::describe(QPointF point) const
{
    const double column = std::floor((point.x() - time.low) / lengthOf(time) * columns);
    for (std::size_t band = 0; band < bands.size() && column >= 0 && column < columns; ++band) {
        const MapCell& found = cell(band, static_cast<int>(column));
        if (point.y() < bands[band].place.low || point.y() >= bands[band].place.high || !found.isFilled())
            continue;
        return bands[band].name + ": " +
               (isValue(found.reading)      ? analysis::readable(found.reading)
                : isNoReturn(found.reading) ? QObject::tr("no return")
                                            : QObject::tr("not sent"));
    }
    return {};
}

void paintMap(QPainter& painter, const PlotScale& scale)
{
    const PlotMap& map = *scale.content.map;
    painter.drawImage(scale.area, pictureOf(map, scale, std::max(1.0, painter.deviceTransform().m11())));

    constexpr int steps = 128;
    constexpr int gap = 5;
    QImage bar(1, steps, QImage::Format_RGB32);
    for (int step = 0; step < steps; ++step)
        bar.setPixel(0, step, map.colorOf(std::lerp(map.values.high, map.values.low, (step + 0.5) / steps)));
    painter.drawImage(
        QRectF(scale.area.right() + gap, scale.area.top(), colorBarRoom - gap, scale.area.height()), bar);
}

} // namespace simwright
