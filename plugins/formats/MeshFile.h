#pragma once

#include <simwright/Shape.h>

namespace simwright::formats {

// Each reader gives at least one triangle, in the file's own unit and axes, or throws InputError.

/// OBJ if the name ends in .obj, else STL.
TriangleMesh readMesh(const QString& file);

/// Binary or ASCII.
TriangleMesh readStl(const QString& file);

/// Faces of any number of corners. Materials, normals and groups are ignored.
TriangleMesh readObj(const QString& file);

/// Scales a mesh, and stands it upright if it was drawn with Y up.
TriangleMesh toWorldAxes(TriangleMesh mesh, double scale, bool yIsUp);

} // namespace simwright::formats
