#pragma once

#include "core/scene/Intersect.h"

namespace simwright {

/// Finds the nearest point inside a beam, a triangle at a time. A cylinder is exact. A cone's section is a
/// 32-gon round the true circle, so it is at most 0.5% too wide.
class BeamSearch {
public:
    explicit BeamSearch(const Beam& beam);

    /// Offers a hit that is known to lie in the beam.
    void offer(const Hit& hit);
    /// `toBeam` takes the triangle to the beam's frame.
    void offer(const Triangle& triangle, const Pose& toBeam, BodyId body);

    /// No point within these world bounds is nearer than this.
    double leastDistance(const Bounds& bounds) const;
    /// Whether a hit at this distance would be taken. Among points at one distance the first stays.
    bool wouldTake(double distance) const { return nearest_ ? distance < limit_ - 1e-9 : distance <= limit_; }
    /// False if nothing within these world bounds can be nearer than the best so far.
    bool mayReach(const Bounds& bounds) const;
    /// Round what is left to search, were the beam at `pose`.
    Bounds boundsAt(const Pose& pose) const;
    /// No better point lies farther than this from the beam's origin.
    double reach() const { return limit_ + radius_; }
    const Beam& beam() const { return beam_; }
    const Ray& axis() const { return axis_; }
    const std::optional<Hit>& nearest() const { return nearest_; }

private:
    Beam beam_;
    Ray axis_;
    double slope_;
    double radius_;
    double limit_;
    std::optional<Hit> nearest_;
};

} // namespace simwright
