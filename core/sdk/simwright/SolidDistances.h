#pragma once

#include <simwright/Scene.h>

namespace simwright {

/// Distances between solids that need not be in the scene, for a world that tries poses out.
/// The host's WorldContext implements this too: reach it by dynamic_cast.
class SolidDistances {
public:
    virtual ~SolidDistances() = default;

    /// Their nearest points, if those are within `margin`. The point and the normal are on `other`, and there
    /// is no body. A mesh counts as its convex hull.
    virtual std::optional<Contact> between(const Geometry& solid, const Pose& pose, const Geometry& other,
                                           const Pose& otherPose, double margin) = 0;
};

} // namespace simwright
