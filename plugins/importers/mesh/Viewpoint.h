#pragma once

#include <simwright/Shape.h>

namespace simwright {

/// A place in free space from which a level scan sees the mesh: inside a building, or in front of a part.
Vec3 viewpointFor(const TriangleMesh& mesh);

} // namespace simwright
