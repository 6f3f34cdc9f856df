#pragma once

#include "core/scene/BeamSearch.h"

namespace simwright {

/// A small mesh with the bounds of each triangle. For a narrow beam, a walk over them beats a tree.
class Facets {
public:
    explicit Facets(Mesh mesh);

    void search(BeamSearch& search, const Pose& pose, BodyId body) const;

private:
    /// Of this many triangles in a row, which tend to lie together.
    static constexpr std::size_t runLength = 8;

    Mesh mesh_;
    std::vector<Bounds> triangles_;
    std::vector<Bounds> runs_;
};

} // namespace simwright
