#pragma once

#include "core/scene/MeshIndex.h"

namespace simwright {

/// A solid body at its present pose.
class Solid {
public:
    Solid(BodyId id, const Body& body);

    BodyId id() const { return id_; }
    const Pose& pose() const { return pose_; }
    Bounds bounds() const { return ownBounds_.at(pose_); }
    void moveTo(const Pose& pose) { pose_ = pose; }

    /// In the world frame. The normal is in the body's.
    std::optional<Crossing> intersect(const Ray& ray) const;
    void search(BeamSearch& search) const;

private:
    Pose pose_;
    Geometry geometry_;
    BodyId id_;
    Bounds ownBounds_;
    std::shared_ptr<const MeshIndex> meshIndex_;
    /// A box, cylinder or sphere as triangles, made at the first beam that comes near.
    mutable Mesh facets_;
};

/// An Embree tree over solids. Each is one primitive, so a rebuild after they move is quick,
/// and distances come from exact shapes.
class BodyIndex {
public:
    explicit BodyIndex(bool rebuiltOften);
    BodyIndex(const BodyIndex&) = delete;
    BodyIndex& operator=(const BodyIndex&) = delete;

    /// Call `rebuild` after changing them.
    std::vector<Solid>& solids() { return solids_; }
    void rebuild();

    /// Replaces `nearest` if it finds a nearer hit.
    void cast(const Ray& ray, BodyId ignored, std::optional<Hit>& nearest) const;
    /// The solids whose bounds may lie within `radius` of `centre`.
    void collectNear(const Vec3& centre, double radius, std::vector<const Solid*>& found) const;

private:
    std::vector<Solid> solids_;
    embree::SceneHandle scene_;
    RTCGeometry geometry_;
};

} // namespace simwright
