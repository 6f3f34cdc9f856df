#pragma once

#include "core/scene/Solid.h"

namespace simwright {

/// An Embree tree over solids, for rays. Each is one primitive, so a rebuild after they move is quick,
/// and distances come from exact shapes.
class BodyIndex {
public:
    explicit BodyIndex(bool rebuiltOften);
    BodyIndex(const BodyIndex&) = delete;
    BodyIndex& operator=(const BodyIndex&) = delete;

    /// Call `rebuild` after changing or moving them.
    std::vector<const Solid*>& solids() { return solids_; }
    void rebuild();

    /// Replaces `nearest` if it finds a nearer hit, or one as near on a body of lower id.
    void cast(const Ray& ray, BodyId ignored, std::optional<Hit>& nearest) const;

private:
    std::vector<const Solid*> solids_;
    embree::SceneHandle scene_;
    RTCGeometry geometry_;
};

} // namespace simwright
