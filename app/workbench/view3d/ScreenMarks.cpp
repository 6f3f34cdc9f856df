#include "app/workbench/view3d/ScreenMarks.h"

#include "app/workbench/style/Theme.h"

#include <QApplication>
#include <QPainter>

#include <algorithm>

namespace simwright {
namespace {

QPen roundPen(const QColor& color, double widthPx)
{
    return {color, widthPx, Qt::SolidLine, Qt::RoundCap};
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

void paintLabels(QPainter& painter, const OrbitCamera& camera, const Shapes& shapes)
{
    QColor backing = themeColors().canvas;
    backing.setAlpha(215);
    const QRectF viewport({}, camera.viewport());
    std::vector<QRectF> taken;
    for (const Shape& shape : shapes) {
        const auto* label = std::get_if<Label>(&shape.figure);
        const auto pixel =
            label && !label->text.isEmpty() ? camera.project(shape.pose.position) : std::nullopt;
        if (!pixel || !viewport.contains(*pixel))
            continue;
        QRectF box({}, painter.fontMetrics().size(0, label->text) + QSize(8, 2));
        box.moveBottomLeft(pixel->toPoint() + QPoint(7, -5));
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
            continue;
        taken.push_back(box);
        painter.setPen(Qt::NoPen);
        painter.setBrush(backing);
        painter.drawRoundedRect(box, 3, 3);
        // A colour too near the backing's gives way to that of ordinary text.
        const QColor own = toQColor(shape.color);
        const bool standsOut = std::abs(qGray(own.rgb()) - qGray(backing.rgb())) > 110;
        painter.setPen(standsOut ? QColor(own.rgb()) : QApplication::palette().color(QPalette::Text));
        painter.drawText(box, Qt::AlignCenter, label->text);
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
