#pragma once

#include "core/scene/Intersect.h"

namespace simwright {

/// Finds the nearest point inside a beam, by clipping triangles to it. The beam's section is a 32-gon
/// round the true circle, so it is at most 0.5% too wide.
class BeamSearch {
public:
    explicit BeamSearch(const Beam& beam);

    /// Offers a hit that is known to lie in the beam.
    void offer(const Hit& hit);
    /// `toBeam` takes the triangle to the beam's frame.
    void offer(const Triangle& triangle, const Pose& toBeam, BodyId body);

    /// False if nothing within these world bounds can be nearer than the best so far.
    bool mayReach(const Bounds& bounds) const;
    /// No better point lies farther than this from the beam's origin.
    double reach() const { return limit_ + radius_; }
    const Beam& beam() const { return beam_; }
    const std::optional<Hit>& nearest() const { return nearest_; }

private:
    Beam beam_;
    double slope_;
    double radius_;
    double limit_;
    std::optional<Hit> nearest_;
};

} // namespace simwright
