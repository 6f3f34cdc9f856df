#pragma once

#include "racing/engine/Engine.h"

namespace simwright::racing {

/// A car's motion at any instant of a tick, from its placements at both ends.
class CarPath {
public:
    /// It is here throughout the next tick, wherever it was before.
    void put(const Placement& placement) { from_ = to_ = placement; }
    /// The next tick takes it here.
    void moveTo(const Placement& placement) { from_ = std::exchange(to_, placement); }
    const Placement& last() const { return to_; }

    /// `share` is 0 to 1 of a tick of `seconds`.
    Motion at(double share, double seconds) const;

private:
    Placement from_;
    Placement to_;
};

/// At rest on the ground, pointing along the track.
Placement standingAt(const Track& track, double station, double offset);
/// The same behind the barrier, where it is in nobody's way.
Placement parkedAt(const Track& track, double station);

} // namespace simwright::racing
