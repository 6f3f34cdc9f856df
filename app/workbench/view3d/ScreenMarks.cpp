#include "app/workbench/view3d/ScreenMarks.h"

#include "app/workbench/style/Caption.h"
#include "app/workbench/style/Theme.h"

#include <QPainter>

#include <algorithm>

namespace simwright {
namespace {

QPen roundPen(const QColor& color, double widthPx)
{
    return {color, widthPx, Qt::SolidLine, Qt::RoundCap};
}

std::vector<QPointF> pixelsOfPoints(const OrbitCamera& camera, const Shapes& shapes)
{
    std::vector<QPointF> pixels;
    for (const Shape& shape : shapes) {
        const auto* points = std::get_if<Points>(&shape.figure);
        for (std::size_t i = 0; points && i < points->points.size(); ++i) {
            if (const auto pixel = camera.project(shape.pose * points->points[i]))
                pixels.push_back(*pixel);
        }
    }
    return pixels;
}

} // namespace

void paintStrokes(QPainter& painter, const OrbitCamera& camera, const Shapes& shapes)
{
    for (const Shape& shape : shapes) {
        if (const auto* lines = std::get_if<Lines>(&shape.figure)) {
            painter.setPen(roundPen(toQColor(shape.color), lines->widthPx));
            for (std::size_t i = 1; i < lines->ends.size(); i += 2) {
                if (const auto line =
                        camera.project(shape.pose * lines->ends[i - 1], shape.pose * lines->ends[i]))
                    painter.drawLine(*line);
            }
        } else if (const auto* points = std::get_if<Points>(&shape.figure)) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(toQColor(shape.color));
            for (const Vec3& point : points->points) {
                if (const auto pixel = camera.project(shape.pose * point))
                    painter.drawEllipse(*pixel, points->sizePx / 2, points->sizePx / 2);
            }
        }
    }
}

void paintLabels(QPainter& painter, const OrbitCamera& camera, const Shapes& shapes, const Shapes& obstacles)
{
    const QRectF viewport({}, camera.viewport());
    const std::vector<QPointF> dots = pixelsOfPoints(camera, obstacles);
    std::vector<QRectF> taken;
    const auto isFree = [&](const QRectF& box) {
        return std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); });
    };
    const auto isClear = [&](const QRectF& box) {
        const QRectF padded = box + QMarginsF(4, 4, 4, 4);
        return viewport.contains(box) && isFree(box) &&
               std::ranges::none_of(dots, [&](const QPointF& dot) { return padded.contains(dot); });
    };
    for (const Shape& shape : shapes) {
        const auto* label = std::get_if<Label>(&shape.figure);
        const auto pixel =
            label && !label->text.isEmpty() ? camera.project(shape.pose.position) : std::nullopt;
        if (!pixel || !viewport.contains(*pixel))
            continue;
        const QRectF usual = captionBox(painter, *pixel, label->text);
        const QPointF across = 2 * (pixel->toPoint() - usual.center());
        const std::array places{usual, usual.translated(across.x(), 0), usual.translated(0, across.y()),
                                usual.translated(across)};
        const auto clear = std::ranges::find_if(places, isClear);
        if (clear != places.end() || isFree(usual))
            paintCaption(painter, taken.emplace_back(clear != places.end() ? *clear : usual), label->text,
                         toQColor(shape.color));
    }
}

void paintAxes(QPainter& painter, const OrbitCamera& camera)
{
    struct Axis {
        Vec3 direction;
        QRgb color;
        const char* name;
    };
    std::array<Axis, 3> axes{
        {{{1, 0, 0}, 0xd9534f, "X"}, {{0, 1, 0}, 0x3a9d5d, "Y"}, {{0, 0, 1}, 0x3d84d6, "Z"}}};
    std::ranges::sort(axes, std::greater(),
                      [&](const Axis& axis) { return axis.direction.dot(camera.forward()); });
    constexpr double lengthPx = 28;
    constexpr double discPx = 8;
    const QPointF centre(46, camera.viewport().height() - 46);
    QFont font = painter.font();
    font.setPixelSize(10);
    font.setBold(true);
    painter.save();
    painter.setFont(font);
    for (const Axis& axis : axes) {
        const QPointF tip =
            centre + QPointF(axis.direction.dot(camera.right()), -axis.direction.dot(camera.up())) * lengthPx;
        const QRectF disc(tip - QPointF(discPx, discPx), tip + QPointF(discPx, discPx));
        painter.setPen(roundPen(axis.color, 2));
        painter.drawLine(centre, tip);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(axis.color));
        painter.drawEllipse(disc);
        painter.setPen(Qt::white);
        painter.drawText(disc, Qt::AlignCenter, axis.name);
    }
    painter.restore();
}

} // namespace simwright
