#pragma once

#include <simwright/Math.h>

#include <queue>
#include <span>
#include <vector>

namespace simwright::armlab {

/// The symmetric Hausdorff distance between a trace and the polyline through its targets, as both grow.
/// Each is sampled, and measured to the segments of the other.
class TraceDistance {
public:
    /// One move: the targets at its ends, and at least two points of the trace. Moves need not join up.
    void add(const Vec3& from, const Vec3& to, std::span<const Vec3> trace);

    /// In metres. It is 0 before the first move.
    double hausdorff();
    /// 100 max(0, 1 - H / h), where h is the mean distance between targets. NaN if they are all in one place.
    double similarityPercent();
    std::size_t moves() const { return moves_; }

private:
    /// The farthest that any of some points lies from some segments. More segments can only bring a point
    /// nearer, so a point is measured again only while it seems the farthest.
    class Directed {
    public:
        void addSegment(const Vec3& from, const Vec3& to);
        /// `bound` is its distance from any one of the segments.
        void addPoint(const Vec3& point, double bound) { points_.push({bound, point}); }
        double distance();

    private:
        struct Point {
            double bound = 0;
            Vec3 position;
            /// How many of the segments `bound` takes in.
            std::size_t measured = 0;

            bool operator<(const Point& other) const { return bound < other.bound; }
        };

        std::vector<std::pair<Vec3, Vec3>> segments_;
        /// For each block of segments: none reaches farther than this from the start of its first.
        std::vector<double> blockRadii_;
        std::priority_queue<Point> points_;
    };

    Directed traceToPath_;
    Directed pathToTrace_;
    std::size_t moves_ = 0;
    double pathLength_ = 0;
};

} // namespace simwright::armlab
