#pragma once

#include <simwright/Problem.h>
#include <simwright/armlab/Figure.h>

namespace simwright::armlab {

/// A mesh that a link names, which is not read yet.
struct MeshUse {
    LinkIndex link = noLink;
    bool isCollision = false;
    /// As the file has it, such as "package://arm/meshes/wrist.stl".
    QString name;
    Vec3 scale{1, 1, 1};
    Pose pose;
    Color color;
    qint64 line = 0;
};

struct Urdf {
    /// Its links have their boxes, cylinders, spheres and capsules, but no meshes: see addMeshes.
    Figure figure;
    std::vector<MeshUse> meshes;
    /// What was odd in the file, and how it was read.
    std::vector<Problem> warnings;
};

/// Throws InputError with the line and the cause.
Urdf readUrdf(const QString& file);

} // namespace simwright::armlab
