#pragma once

#include "app/workbench/edit/SceneView.h"
#include "app/workbench/model/Selection.h"
#include "core/record/Snapshot.h"

namespace simwright {

class Stage;

/// How near, in pixels, the pointer must be to something small.
constexpr double grabRadiusPx = 9;

struct Surface {
    double distance = 0;
    Vec3 point;
    /// Facing the ray.
    Vec3 normal;
    QString item;
    LevelId level = LevelId::Every;
};

/// The first opaque solid on a ray.
std::optional<Surface> surfaceOn(const Snapshot& snapshot, const Ray& ray);
/// Where a ray crosses the level plane at height `z`.
std::optional<Vec3> levelPoint(const SceneView& view, const QPointF& pixel, double z);
double pixelsBetween(const SceneView& view, const Vec3& point, const QPointF& pixel);

/// The scenario path of what lies under a pixel, or nothing. Sensors come before bodies.
QString itemUnder(const Snapshot& snapshot, const Selection& selection, const SceneView& view,
                  const QPointF& pixel);
/// The control that a click would work. Null if there is none, or if a sensor is nearer.
const ControlMark* controlUnder(const Snapshot& snapshot, const SceneView& view, const QPointF& pixel);
/// The sensors, and the bodies that lie wholly, within a rectangle.
QStringList itemsWithin(const Snapshot& snapshot, const SceneView& view, const QRectF& rectangle);

/// In the world frame.
Bounds boundsOf(const Shape& shape);
/// Of the bodies and sensors whose path passes `wanted`.
Bounds boundsOf(const Snapshot& snapshot, const std::function<bool(const QString&)>& wanted);
/// The numbered levels that each of some items is on, from the lowest up. A row is on those of its sensors.
QHash<QString, QList<LevelId>> levelsOf(const Snapshot& snapshot, const QStringList& items);
/// Whether something at `point` on some numbered levels is on the chosen one, or with all shown, uncovered.
bool isInSight(const Stage& stage, Sight sight, const Vec3& point, const QList<LevelId>& levels);

} // namespace simwright
