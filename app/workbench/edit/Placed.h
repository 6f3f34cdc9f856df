#pragma once

#include "app/workbench/edit/CellPlace.h"
#include "core/record/Snapshot.h"

namespace simwright {

/// An item with its place in the world, worked out from the roles of its properties.
struct Placed {
    Item item;
    /// Empty if it has no such property in use.
    QString positionKey;
    QString rotationKey;
    QStringList polylineKeys;
    /// What its position and rotation are relative to.
    Pose frame;
    /// Empty if it is shown with every level.
    QList<LevelId> levels;
    /// Set for an object on a level, where a point that is written as [x, y] lies on the floor.
    std::optional<double> floorZ;
    /// Set for an object that lies on cells.
    std::optional<CellPlace> cells;

    Vec3 position() const;
    Vec3 anglesDeg() const { return vec3FromJson(item.value(rotationKey)); }
    Pose worldPose() const
    {
        return frame * Pose{position(), Quat::fromRollPitchYaw(anglesDeg() * radians(1))};
    }
    std::vector<Vec3> polyline(const QString& key) const;
    /// Its position in the world, or else its first corner.
    Vec3 anchor() const;
    bool isRow() const;
    bool isMovable() const { return !positionKey.isEmpty() || !polylineKeys.isEmpty(); }

    /// Moves all of it by a vector in the world frame.
    Patch movedBy(const Vec3& shift) const;
    /// In the form that the property has now, with or without z.
    Change polylineChange(const QString& key, const std::vector<Vec3>& points) const;
};

/// The movable ones among `paths`. A row's member is left out if its row is there too.
std::vector<Placed> placedItems(const Document& document, const Snapshot& snapshot, const QStringList& paths);

} // namespace simwright
