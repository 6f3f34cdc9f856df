#pragma once

#include "core/scene/Embree.h"
#include "core/scene/Facets.h"

namespace simwright {

/// An Embree tree over one mesh, in the mesh's own frame.
class MeshIndex {
public:
    /// One index serves every body and run that holds the same mesh.
    static std::shared_ptr<const MeshIndex> of(const Mesh& mesh);
    explicit MeshIndex(Mesh mesh);

    const Bounds& bounds() const { return bounds_; }
    std::optional<Crossing> intersect(const Ray& ray) const;
    void search(BeamSearch& search, const Pose& pose, BodyId body) const;
    /// The nearest point within `reach`. A mesh has no inside, so the distance is never negative.
    std::optional<Contact> nearestTo(const Vec3& point, double reach) const;

private:
    Mesh mesh_;
    Bounds bounds_;
    embree::SceneHandle scene_;
    /// Only for a small mesh.
    std::optional<Facets> facets_;
};

} // namespace simwright
