#pragma once

#include <simwright/armlab/Figure.h>

namespace simwright::armlab {

/// The way between two postures in joint space, while one link stays put.
class Move {
public:
    /// The figure must outlive it.
    Move(const Figure& figure, Posture from, Posture to, LinkIndex root);

    const Posture& end() const { return to_; }
    /// `share` runs from 0 to 1.
    Posture at(double share) const;
    /// Where a link is at `steps` + 1 even shares, both ends included.
    std::vector<Vec3> traceOf(LinkIndex link, int steps) const;
    /// The most that any joint turns, in radians. A slide of `radianLength` counts as one radian.
    double largestTurn(double radianLength) const;

private:
    const Figure* figure_;
    Posture from_;
    Posture to_;
    LinkIndex root_;
    Pose rootFrom_;
    Pose rootTo_;
};

} // namespace simwright::armlab
