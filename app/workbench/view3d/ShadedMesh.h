#pragma once

#include <simwright/Shape.h>

#include <QVector3D>

namespace simwright {

inline QVector3D toFloats(const Vec3& v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// Triangles as the graphics card takes them.
struct ShadedMesh {
    struct Vertex {
        QVector3D position;
        QVector3D normal;
    };

    /// Positions count from here, so that a mesh in survey coordinates survives single precision.
    Vec3 centre;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// Gives a mesh normals that are smooth across gentle edges and break at sharp ones.
/// Triangles of no area are left out.
ShadedMesh shaded(const TriangleMesh& mesh);

} // namespace simwright
