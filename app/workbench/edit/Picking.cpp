#include "app/workbench/edit/Picking.h"

#include "app/workbench/edit/Marks.h"
#include "app/workbench/model/Stage.h"
#include "core/scenario/SensorRows.h"

#include <QLineF>

#include <unordered_map>

namespace simwright {
namespace {

/// Looks across a plan view for the walls that have no thickness, or too little to hit from above.
QString thinSolidNear(const Snapshot& snapshot, const SceneView& view, const QPointF& pixel)
{
    for (const double height : {0.2, 1.0}) {
        const std::optional<Vec3> centre = levelPoint(view, pixel, snapshot.floorZ() + height);
        const double reach = view.metresPerPixel(*centre) * grabRadiusPx / 2;
        for (const Vec3& direction : {Vec3{1, 0, 0}, Vec3{0, 1, 0}}) {
            const auto surface = surfaceOn(snapshot, {*centre - direction * reach, direction, 2 * reach});
            if (surface && !surface->item.isEmpty())
                return surface->item;
        }
    }
    return {};
}

bool linesPass(const Shape& shape, const SceneView& view, const QPointF& pixel)
{
    const auto* lines = std::get_if<Lines>(&shape.figure);
    for (std::size_t i = 0; lines && i + 1 < lines->ends.size(); i += 2) {
        const auto from = view.project(shape.pose * lines->ends[i]);
        const auto to = view.project(shape.pose * lines->ends[i + 1]);
        if (!from || !to || from == to)
            continue;
        const QPointF along = *to - *from;
        const double share = std::clamp(
            QPointF::dotProduct(pixel - *from, along) / QPointF::dotProduct(along, along), 0.0, 1.0);
        if (QLineF(*from + along * share, pixel).length() <= grabRadiusPx / 2)
            return true;
    }
    return false;
}

/// Measures each mesh once, however many shapes share it.
class ShapeBounds {
public:
    Bounds operator()(const Shape& shape)
    {
        const auto* geometry = std::get_if<Geometry>(&shape.figure);
        const auto* mesh = geometry ? std::get_if<Mesh>(geometry) : nullptr;
        if (!mesh)
            return boundsOf(shape);
        const auto [known, isNew] = meshes_.try_emplace(mesh->get());
        if (isNew)
            known->second = boundsOf(*geometry);
        return known->second.at(shape.pose);
    }

private:
    std::unordered_map<const TriangleMesh*, Bounds> meshes_;
};

bool mayCross(const Bounds& bounds, const Ray& ray)
{
    constexpr double far = std::numeric_limits<double>::infinity();
    const Box padded{bounds.size() + Vec3{1, 1, 1} * 1e-3};
    return !bounds.isEmpty() && intersect(padded, {ray.origin - bounds.centre(), ray.direction, far});
}

/// From the pointer to a control's origin, but within reach if the pointer is on its look.
double pixelsTo(const ControlMark& mark, const SceneView& view, const QPointF& pixel, const Ray& ray)
{
    const Pose& pose = mark.control->pose;
    const double distance = pixelsBetween(view, pose.position, pixel);
    const auto isHit = [&](const Shape& shape) {
        const Pose back = (pose * shape.pose).inverse();
        const auto* geometry = std::get_if<Geometry>(&shape.figure);
        return geometry &&
               intersect(*geometry, {back * ray.origin, back.rotation * ray.direction, ray.maxRange});
    };
    return distance > grabRadiusPx && std::ranges::any_of(mark.state()->look, isHit) ? grabRadiusPx
                                                                                     : distance;
}

/// The nearest control that has a look, and its distance in pixels.
std::pair<const ControlMark*, double> nearestControl(const Snapshot& snapshot, const SceneView& view,
                                                     const QPointF& pixel)
{
    std::pair<const ControlMark*, double> nearest{nullptr, grabRadiusPx};
    const Ray ray = view.rayAt(pixel);
    for (const ControlMark& mark : snapshot.controls) {
        if (!mark.state() || mark.state()->look.empty())
            continue;
        if (const double distance = pixelsTo(mark, view, pixel, ray); distance <= nearest.second)
            nearest = {&mark, distance};
    }
    return nearest;
}

} // namespace

std::optional<Surface> surfaceOn(const Snapshot& snapshot, const Ray& ray)
{
    std::optional<Surface> nearest;
    // Many bodies share a few meshes, and the ray passes wide of most of them.
    std::unordered_map<const TriangleMesh*, Bounds> meshBounds;
    for (const Shape& shape : snapshot.shapes) {
        const auto* geometry = std::get_if<Geometry>(&shape.figure);
        if (!geometry || (shape.color.alpha < 255 && shape.item.isEmpty()))
            continue;
        const Pose back = shape.pose.inverse();
        const Ray own{back * ray.origin, back.rotation * ray.direction,
                      nearest ? nearest->distance : ray.maxRange};
        if (const auto* mesh = std::get_if<Mesh>(geometry)) {
            const auto [known, isNew] = meshBounds.try_emplace(mesh->get());
            if (isNew)
                known->second = boundsOf(*geometry);
            if (!mayCross(known->second, own))
                continue;
        }
        if (const std::optional<Crossing> crossing = intersect(*geometry, own)) {
            const Vec3 normal = shape.pose.rotation * crossing->normal;
            nearest = {crossing->distance, ray.origin + ray.direction * crossing->distance,
                       normal.dot(ray.direction) > 0 ? -normal : normal, shape.item, shape.level};
        }
    }
    return nearest;
}

std::optional<Vec3> levelPoint(const SceneView& view, const QPointF& pixel, double z)
{
    const Ray ray = view.rayAt(pixel);
    const double distance = (z - ray.origin.z) / ray.direction.z;
    if (std::abs(ray.direction.z) < 0.01 || (distance < 0 && !view.isPlan()))
        return std::nullopt;
    const Vec3 point = ray.origin + ray.direction * distance;
    return Vec3{point.x, point.y, z};
}

double pixelsBetween(const SceneView& view, const Vec3& point, const QPointF& pixel)
{
    const std::optional<QPointF> projected = view.project(point);
    return projected ? QLineF(*projected, pixel).length() : std::numeric_limits<double>::infinity();
}

QString itemUnder(const Snapshot& snapshot, const Selection& selection, const SceneView& view,
                  const QPointF& pixel)
{
    QString item;
    double nearest = grabRadiusPx;
    const auto offer = [&](const QString& path, const Vec3& point) {
        if (const double distance = pixelsBetween(view, point, pixel);
            distance <= nearest && !path.isEmpty()) {
            nearest = distance;
            item = path;
        }
    };
    for (const SensorMark& sensor : snapshot.sensors) {
        if (!isTuckedAway(sensor, selection))
            offer(sensor.item, sensor.pose.position);
    }
    if (const ControlMark* mark = item.isEmpty() ? nearestControl(snapshot, view, pixel).first : nullptr)
        item = mark->control->item;
    if (item.isEmpty()) {
        for (const MountMark& mount : snapshot.mounts)
            offer(mount.item, mount.pose.position);
    }
    if (item.isEmpty())
        item = surfaceOn(snapshot, view.rayAt(pixel)).value_or(Surface{}).item;
    for (const Shape& shape : snapshot.shapes) {
        if (item.isEmpty() && !shape.item.isEmpty() && linesPass(shape, view, pixel))
            item = shape.item;
    }
    return item.isEmpty() && view.isPlan() ? thinSolidNear(snapshot, view, pixel) : item;
}

const ControlMark* controlUnder(const Snapshot& snapshot, const SceneView& view, const QPointF& pixel)
{
    const std::pair<const ControlMark*, double> nearest = nearestControl(snapshot, view, pixel);
    const auto isNearer = [&](const SensorMark& sensor) {
        return pixelsBetween(view, sensor.pose.position, pixel) < nearest.second;
    };
    const bool works = nearest.first && nearest.first->nextState();
    return works && std::ranges::none_of(snapshot.sensors, isNearer) ? nearest.first : nullptr;
}

QStringList itemsWithin(const Snapshot& snapshot, const SceneView& view, const QRectF& rectangle)
{
    const auto isInside = [&](const Vec3& point) {
        const std::optional<QPointF> pixel = view.project(point);
        return pixel && rectangle.contains(*pixel);
    };
    QStringList items;
    for (const SensorMark& sensor : snapshot.sensors) {
        if (sensor.fleetMember.isEmpty() && isInside(sensor.pose.position))
            items.append(entryPath(sensor.item));
    }
    // An item of many shapes, such as a lane with its lamps, must lie within as a whole.
    QSet<QString> straddling;
    ShapeBounds boundsOfShape;
    for (const Shape& shape : snapshot.shapes) {
        const bool isBelow = snapshot.level && shape.level < *snapshot.level;
        const Bounds bounds = shape.item.isEmpty() || isBelow ? Bounds{} : boundsOfShape(shape);
        if (bounds.isEmpty())
            continue;
        if (isInside(bounds.low) && isInside(bounds.high))
            items.append(shape.item);
        else if (isNumbered(shape.level))
            straddling.insert(shape.item);
    }
    items.removeIf([&](const QString& item) { return straddling.contains(item); });
    items.removeDuplicates();
    return items;
}

Bounds boundsOf(const Shape& shape)
{
    if (const auto* geometry = std::get_if<Geometry>(&shape.figure))
        return boundsOf(*geometry).at(shape.pose);
    Bounds bounds;
    const auto* lines = std::get_if<Lines>(&shape.figure);
    const auto* points = std::get_if<Points>(&shape.figure);
    for (const Vec3& point : lines ? lines->ends : (points ? points->points : std::vector<Vec3>(1)))
        bounds.add(shape.pose * point);
    return bounds;
}

Bounds boundsOf(const Snapshot& snapshot, const std::function<bool(const QString&)>& wanted)
{
    Bounds bounds;
    ShapeBounds boundsOfShape;
    for (const Shape& shape : snapshot.shapes) {
        if (wanted(shape.item))
            bounds.add(boundsOfShape(shape));
    }
    for (const SensorMark& sensor : snapshot.sensors) {
        if (wanted(sensor.item))
            bounds.add(sensor.pose.position);
    }
    for (const MountMark& mount : snapshot.mounts) {
        if (!mount.item.isEmpty() && wanted(mount.item))
            bounds.add(mount.pose.position);
    }
    return bounds;
}

QHash<QString, QList<LevelId>> levelsOf(const Snapshot& snapshot, const QStringList& items)
{
    QHash<QString, QList<LevelId>> levels;
    if (snapshot.levels.empty() || items.isEmpty())
        return levels;
    for (const QString& item : items)
        levels.insert(item, {});
    const auto note = [&](const QString& item, LevelId level) {
        const auto entry = levels.find(item);
        if (entry != levels.end() && !item.isEmpty() && isNumbered(level) && !entry->contains(level)) {
            entry->append(level);
            std::sort(entry->begin(), entry->end());
        }
    };
    for (const Shape& shape : snapshot.shapes) {
        note(shape.item, shape.level);
        if (shape.item.contains('#'))
            note(pathOf(shape.item), shape.level);
    }
    for (const SensorMark& sensor : snapshot.sensors) {
        note(sensor.item, sensor.level);
        note(entryPath(sensor.item), sensor.level);
    }
    return levels;
}

bool isInSight(const Stage& stage, Sight sight, const Vec3& point, const QList<LevelId>& levels)
{
    if (const std::optional<LevelId> chosen = stage.level())
        return levels.contains(*chosen);
    const LevelId top =
        sight == Sight::Plan ? static_cast<LevelId>(stage.levels().size() - 1) : LevelId::Roof;
    return !stage.storeys().isCovered(point, levels.last(), top);
}

} // namespace simwright
