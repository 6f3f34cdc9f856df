#pragma once

#include "app/workbench/view3d/Batch.h"

#include <QVector4D>

#include <unordered_map>

namespace simwright {

/// Sorts solids into one batch for each different mesh. All boxes share one, as do cylinders and spheres.
class SolidBatches {
public:
    explicit SolidBatches(Pipeline& pipeline) : pipeline_(pipeline) {}

    void add(const Geometry& geometry, const Pose& pose, const QVector4D& color);
    /// Shows what was added since the last commit, and frees the buffers of meshes that no longer exist.
    void commit();

private:
    struct Model {
        /// A copy, to recognise a mesh of the same content by.
        TriangleMesh source;
        ShadedMesh mesh;
        std::map<Pass, Batch> batches;
    };

    struct KnownMesh {
        std::weak_ptr<const TriangleMesh> mesh;
        std::shared_ptr<Model> model;
    };

    void addMesh(const Mesh& mesh, const Vec3& scale, const Pose& pose, const QVector4D& color);
    std::shared_ptr<Model> modelLike(const TriangleMesh& mesh);

    Pipeline& pipeline_;
    const Mesh unitBox_ = tessellate(Box{{1, 1, 1}});
    const Mesh unitCylinder_ = tessellate(Cylinder{1, 1}, 40);
    const Mesh unitSphere_ = tessellate(Sphere{1}, 32);
    std::unordered_map<const TriangleMesh*, KnownMesh> byAddress_;
    /// Each sensor makes a beam of its own, and each edit makes all meshes anew, yet few of them differ.
    std::unordered_multimap<std::size_t, std::shared_ptr<Model>> byContent_;
};

} // namespace simwright
