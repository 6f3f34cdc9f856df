#pragma once

#include "core/scene/MeshIndex.h"

namespace simwright {

/// A solid body at its present pose.
class Solid {
public:
    Solid(BodyId id, const Geometry& geometry, const Pose& pose);

    BodyId id() const { return id_; }
    const Pose& pose() const { return pose_; }
    const Bounds& bounds() const { return bounds_; }
    void moveTo(const Pose& pose);

    /// In the world frame. The normal is in the body's.
    std::optional<Crossing> intersect(const Ray& ray) const;
    /// Its nearest point, if that is within `reach`. Both are in the world frame.
    std::optional<Contact> nearestTo(const Vec3& point, double reach) const;
    /// Offers the point where the beam's axis meets it.
    void searchAxis(BeamSearch& search) const;
    void searchSurface(BeamSearch& search) const;

private:
    Pose pose_;
    Geometry geometry_;
    BodyId id_;
    std::shared_ptr<const MeshIndex> meshIndex_;
    Bounds ownBounds_;
    Bounds bounds_;
    /// A box, cylinder or sphere as triangles, made at the first beam that comes near.
    mutable std::unique_ptr<Facets> facets_;
};

} // namespace simwright
