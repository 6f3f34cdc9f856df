#pragma once

#include "app/workbench/model/Item.h"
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

    Vec3 position() const { return vec3FromJson(item.value(positionKey)); }
    Vec3 anglesDeg() const { return vec3FromJson(item.value(rotationKey)); }
    Pose worldPose() const
    {
        return frame * Pose{position(), Quat::fromRollPitchYaw(anglesDeg() * radians(1))};
    }
    std::vector<Vec3> polyline(const QString& key) const;
    bool isRow() const;
    bool isMovable() const { return !positionKey.isEmpty() || !polylineKeys.isEmpty(); }

    /// Moves all of it by a vector in the world frame.
    Patch movedBy(const Vec3& shift) const;
};

/// The movable ones among `paths`. A row's member is left out if its row is there too.
std::vector<Placed> placedItems(const Document& document, const Snapshot& snapshot, const QStringList& paths);

QJsonArray pointsToJson(const std::vector<Vec3>& points);

} // namespace simwright
