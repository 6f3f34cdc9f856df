#pragma once

#include "Urdf.h"

#include <simwright/Services.h>

namespace simwright::armlab {

/// The file that a URDF file's mesh name means, or an empty string. It is looked for in `packageFolder`,
/// beside the URDF file and in the folders above it, and in those of ROS; the longest matching tail wins.
QString findMesh(const QString& name, const QString& urdfFile, const QString& packageFolder);

/// Gives the links their meshes. One that is missing or unreadable is a warning, and a link that it should
/// have shown is left without visuals. Returns whether every link has its visuals.
bool addMeshes(Urdf& urdf, const QString& urdfFile, const QString& packageFolder, Services& services);

} // namespace simwright::armlab
