#pragma once

#include <simwright/Property.h>

// What the importers of maps and meshes share.
namespace simwright::site {

/// A box along the axes.
struct Extent {
    Vec3 low;
    Vec3 high;

    /// `points` must not be empty.
    static Extent of(const std::vector<Vec3>& points);

    Vec3 size() const { return high - low; }
    Vec3 centre() const { return (low + high) / 2; }
};

/// A rig with one object, a floor under it, and an all-round lidar on the mount "default" at `viewpoint`.
QJsonObject scenarioAround(const QJsonObject& object, const Extent& extent, const Vec3& viewpoint);

} // namespace simwright::site
