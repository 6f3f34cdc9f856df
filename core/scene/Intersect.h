#pragma once

#include <simwright/Scene.h>

// Exact geometry in double precision. Embree only narrows down the candidates.
namespace simwright {

struct Bounds {
    Vec3 low{1e300, 1e300, 1e300};
    Vec3 high{-1e300, -1e300, -1e300};

    bool isEmpty() const { return low.x > high.x; }
    Vec3 centre() const { return (low + high) / 2; }
    Vec3 size() const { return high - low; }
    void add(const Vec3& point);
    void add(const Bounds& other);
    /// The bounds of these bounds placed at `pose`.
    Bounds at(const Pose& pose) const;
};

Bounds boundsOf(const Geometry& geometry);

struct Crossing {
    double distance = 0;
    /// Of unit length; it may face either way.
    Vec3 normal;
};

/// The first surface that a ray in the geometry's own frame meets. It tries every triangle of a mesh.
std::optional<Crossing> intersect(const Geometry& geometry, const Ray& ray);

using Triangle = std::array<Vec3, 3>;

Triangle triangleOf(const TriangleMesh& mesh, std::size_t index);
Vec3 normalOf(const Triangle& triangle);

} // namespace simwright
