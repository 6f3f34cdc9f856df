#pragma once

#include <simwright/racing/Track.h>

namespace simwright::racing {

/// The road's two edges in plan view, as arcs, for casting rays.
class RoadEdges {
public:
    explicit RoadEdges(const Track& track);

    /// How far a ray goes before it leaves the road, up to `range`. It starts on the road in `piece`, where
    /// the road runs along `roadDirection`. Both directions are level unit vectors.
    double cast(const Vec3& origin, const Vec3& direction, int piece, const Vec3& roadDirection,
                double range) const;

private:
    /// The line across the road where a piece starts.
    struct Gate {
        double leftX;
        double leftY;
        double rightX;
        double rightY;
        /// The most that the piece's edges stand off their chords.
        double bulge;
    };

    struct Arc {
        Arc(const Vec3& from, const Vec3& to, double bend);
        /// Where the ray crosses it to its left (`side` +1) or right. Infinity if it does not.
        double crossing(const Vec3& origin, const Vec3& direction, double side) const;

        Vec3 middle;
        Vec3 along;
        double halfChord;
        double curvature;
        /// Of half the angle that it turns through.
        double cosine;
    };

    std::vector<Gate> gates_;
    std::vector<Arc> left_;
    std::vector<Arc> right_;
};

} // namespace simwright::racing
