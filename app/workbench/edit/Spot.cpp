#include "app/workbench/edit/Spot.h"

#include "app/workbench/edit/Marks.h"
#include "app/workbench/edit/Picking.h"
#include "core/registry/HostProperties.h"

namespace simwright {
namespace {

/// A sensor stands this far off a surface, so that it does not see it.
constexpr double standOff = 0.005;

Spot carriedBy(const Snapshot& snapshot, const QString& item, const Pose& pose, bool isAimed)
{
    for (const MountMark& mount : snapshot.mounts) {
        if (mount.moves && !item.isEmpty() && mount.item == item)
            return {mount.name, mount.pose, isAimed ? pose : Pose{pose.position, mount.pose.rotation},
                    isAimed};
    }
    return {worldMount, {}, pose, isAimed};
}

Spot onSurface(const Snapshot& snapshot, const Surface& surface, const Snapping& snapping)
{
    // Snap along the surface only.
    const Vec3& point = surface.point;
    const Vec3 shift =
        Vec3{snapping.length(point.x), snapping.length(point.y), snapping.length(point.z)} - point;
    const Vec3 position = point + shift + surface.normal * (standOff - shift.dot(surface.normal));
    return carriedBy(snapshot, surface.item, {position, Quat::lookingAlong(surface.normal)}, true);
}

/// The upright face nearest to a point, with its normal out of the solid.
std::optional<Surface> sideNear(const Snapshot& snapshot, const Vec3& point, double reach, bool isInsideSolid)
{
    constexpr int directions = 12;
    std::optional<Surface> nearest;
    for (int i = 0; i < directions; ++i) {
        const Vec3 direction = Quat::fromYaw(2 * pi * i / directions) * Vec3{1, 0, 0};
        if (const auto side = surfaceOn(snapshot, {point, direction, nearest ? nearest->distance : reach}))
            nearest = side;
    }
    if (!nearest)
        return nearest;
    if (isInsideSolid)
        nearest->normal = -nearest->normal;

    // Both faces of a thin wall are under the pointer. One that looks at nothing is hardly the one meant.
    const auto lookFrom = [&](const Vec3& origin, const Vec3& direction, double range) {
        return surfaceOn(snapshot, {origin + direction * 1e-4, direction, range});
    };
    if (lookFrom(nearest->point, nearest->normal, 1e4))
        return nearest;
    std::optional<Surface> opposite = lookFrom(nearest->point, -nearest->normal, reach);
    if (!opposite || !lookFrom(opposite->point, -opposite->normal, 1e4))
        return nearest;
    opposite->normal = -opposite->normal;
    return opposite;
}

Spot fromAbove(const Snapshot& snapshot, const SceneView& view, const QPointF& pixel,
               const Snapping& snapping)
{
    const Vec3 point = *levelPoint(view, pixel, snapping.height);
    const std::optional<Surface> top = surfaceOn(snapshot, view.rayAt(pixel));
    const bool isInside = top && top->point.z > point.z;
    if (const auto side =
            sideNear(snapshot, point, view.metresPerPixel(point) * grabRadiusPx * 1.3, isInside))
        return onSurface(snapshot, *side, snapping);

    Spot spot = carriedBy(snapshot, top ? top->item : QString(), {snapping.level(point)}, false);
    if (top && (isInside || spot.mount != worldMount))
        spot.pose.position.z = top->point.z + 0.05;
    return spot;
}

} // namespace

QJsonObject Spot::toSettings() const
{
    const Pose local = mountPose.inverse() * pose;
    return {{"mount", mount},
            {"position", toJson(local.position)},
            {"rotation_deg", toJson(local.rotation.rollPitchYaw() * degrees(1))}};
}

std::optional<Spot> spotAt(const Snapshot& snapshot, const SceneView& view, const QPointF& pixel,
                           const Snapping& snapping)
{
    const MountMark* nearest = nullptr;
    double least = grabRadiusPx;
    for (const MountMark* mount : markedMounts(snapshot)) {
        if (const double distance = pixelsBetween(view, mount->pose.position, pixel); distance <= least) {
            least = distance;
            nearest = mount;
        }
    }
    if (nearest)
        return Spot{nearest->name, nearest->pose, nearest->pose, true};
    if (view.isPlan())
        return fromAbove(snapshot, view, pixel, snapping);
    if (const std::optional<Surface> surface = surfaceOn(snapshot, view.rayAt(pixel)))
        return onSurface(snapshot, *surface, snapping);
    if (const std::optional<Vec3> point = levelPoint(view, pixel, snapping.height))
        return Spot{worldMount, {}, {snapping.level(*point)}};
    return std::nullopt;
}

} // namespace simwright
