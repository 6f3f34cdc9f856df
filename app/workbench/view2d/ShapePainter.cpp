#include "app/workbench/view2d/ShapePainter.h"

#include "app/workbench/style/Caption.h"
#include "app/workbench/style/Theme.h"
#include "core/scene/Intersect.h"

#include <QPainter>

namespace simwright {
namespace {

QPointF onScreen(const QTransform& toScreen, const Vec3& point)
{
    return toScreen.map(QPointF(point.x, point.y));
}

QPen hairline(const QColor& color, double widthPx)
{
    QPen pen(color, widthPx);
    pen.setCosmetic(true);
    return pen;
}

QColor blended(const QColor& under, const QColor& over, float share)
{
    const auto mix = [&](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(mix(under.redF(), over.redF()), mix(under.greenF(), over.greenF()),
                            mix(under.blueF(), over.blueF()), under.alphaF());
}

void paintMark(QPainter& painter, const QTransform& toScreen, const Shape& shape, const QColor& color)
{
    if (const auto* lines = std::get_if<Lines>(&shape.figure)) {
        QList<QPointF> ends;
        for (const Vec3& end : lines->ends)
            ends.append(onScreen(toScreen, shape.pose * end));
        painter.setPen(hairline(color, lines->widthPx));
        painter.drawLines(ends);
    } else if (const auto* points = std::get_if<Points>(&shape.figure)) {
        // Round dots cost ten times as much, and a cloud hides their shape.
        const bool isCloud = points->points.size() > 2000;
        const double radius = points->sizePx / (isCloud ? 3 : 2);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        for (const Vec3& point : points->points) {
            const QPointF centre = onScreen(toScreen, shape.pose * point);
            if (isCloud)
                painter.fillRect(
                    QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius).toRect(), color);
            else
                painter.drawEllipse(centre, radius, radius);
        }
    } else if (const auto* label = std::get_if<Label>(&shape.figure)) {
        const QRectF box = captionBox(painter, onScreen(toScreen, shape.pose.position), label->text);
        paintCaption(painter, box, label->text, color);
    }
}

struct Solid {
    const Shape* shape;
    const Footprint* footprint;
    QTransform toScreen;
    double top;
};

void paintSolid(QPainter& painter, const Solid& solid, bool isSelected, bool isGround)
{
    const ThemeColors& colors = themeColors();
    QColor fill = toQColor(solid.shape->color);
    QColor outline = currentTheme() == Theme::Dark ? fill.lighter(135) : fill.darker(160);
    if (isGround) {
        // The grid shows through the floor.
        fill.setAlpha(26);
        outline.setAlpha(70);
    }
    // As on an architect's plan, what hangs overhead does not hide what is beneath it.
    constexpr double headroom = 2;
    if (solid.shape->pose.position.z + solid.footprint->bottom >= headroom)
        fill.setAlpha(std::min(fill.alpha(), 50));
    if (isSelected) {
        fill = blended(fill, colors.selection, 0.3F);
        outline = colors.selection;
    }
    painter.setTransform(solid.toScreen);
    painter.setBrush(fill);
    painter.setPen(hairline(outline, 1));
    painter.drawPath(solid.footprint->area);
    painter.drawLines(solid.footprint->edges);
    painter.resetTransform();
}

} // namespace

const ShapePainter::Cached& ShapePainter::lookUp(const Geometry& geometry, const Quat& rotation)
{
    const auto* mesh = std::get_if<Mesh>(&geometry);
    const Vec3 size = mesh ? Vec3{} : boundsOf(geometry).size();
    const Vec3 up =
        std::holds_alternative<Sphere>(geometry) ? Vec3{0, 0, 1} : rotation.inverse() * Vec3{0, 0, 1};
    const auto rounded = [](double part) { return static_cast<int>(std::lround(part * 1e4)); };
    const Key key{mesh ? mesh->get() : nullptr,
                  geometry.index(),
                  {size.x, size.y, size.z},
                  {rounded(up.x), rounded(up.y), rounded(up.z)}};
    const auto [entry, isNew] = cache_.try_emplace(key);
    if (isNew) {
        const Quat tilt = up.z > 1 - 1e-12 ? Quat{} : rotation;
        entry->second = {geometry, footprintOf(*tessellate(geometry), tilt), tilt};
    }
    entry->second.used = true;
    return entry->second;
}

void ShapePainter::paint(QPainter& painter, const QTransform& toScreen, const Shapes& shapes,
                         const Selection& selection, const std::function<void()>& onGround)
{
    const QRectF screen = QRectF(painter.window()).adjusted(-2, -2, 2, 2);
    std::vector<Solid> solids;
    for (const Shape& shape : shapes) {
        const auto* geometry = std::get_if<Geometry>(&shape.figure);
        if (!geometry || std::holds_alternative<std::monostate>(*geometry))
            continue;
        const Cached& cached = lookUp(*geometry, shape.pose.rotation);
        const Vec3 heading = shape.pose.rotation * cached.tilt.inverse() * Vec3{1, 0, 0};
        const QTransform placed = QTransform(toScreen)
                                      .translate(shape.pose.position.x, shape.pose.position.y)
                                      .rotateRadians(std::atan2(heading.y, heading.x));
        if (!cached.footprint.edges.isEmpty() ||
            placed.mapRect(cached.footprint.area.controlPointRect()).intersects(screen))
            solids.push_back(
                {&shape, &cached.footprint, placed, shape.pose.position.z + cached.footprint.top});
    }
    const auto isGround = [](const Solid& solid) {
        return solid.top < 1e-3 && solid.shape->item.isEmpty() && solid.shape->color.alpha == 255;
    };
    std::ranges::stable_sort(solids, {}, [&](const Solid& solid) {
        return std::tuple(!isGround(solid), solid.shape->color.alpha < 255, solid.top);
    });
    const auto standing = std::ranges::find_if_not(solids, isGround);
    std::for_each(solids.begin(), standing,
                  [&](const Solid& solid) { paintSolid(painter, solid, false, true); });
    onGround();
    std::for_each(standing, solids.end(), [&](const Solid& solid) {
        paintSolid(painter, solid, selection.covers(solid.shape->item), false);
    });
    for (const Shape& shape : shapes)
        paintMark(painter, toScreen, shape,
                  selection.covers(shape.item) ? themeColors().selection : toQColor(shape.color));

    std::erase_if(cache_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [key, cached] : cache_)
        cached.used = false;
}

void ShapePainter::paintMarks(QPainter& painter, const QTransform& toScreen, const Shapes& shapes)
{
    for (const Shape& shape : shapes)
        paintMark(painter, toScreen, shape, toQColor(shape.color));
}

} // namespace simwright
