#pragma once

#include <simwright/Math.h>

#include <span>
#include <vector>

namespace simwright::analysis {

inline double squaredDistance(const Vec3& a, const Vec3& b)
{
    return (a - b).dot(a - b);
}

/// Nested boxes round runs of consecutive points. Along a curve such runs are compact as they stand, so the
/// tree takes one pass to build, where a k-d tree would cost more than all the searches that follow.
class BoxTree {
public:
    struct Found {
        std::size_t index = 0;
        double squaredDistance = 0;
    };

    /// The points must be finite, at least one, and outlive the tree.
    explicit BoxTree(std::span<const Vec3> points);

    /// Improves `found` until it is the nearest point, or its squared distance is at most `enough`.
    /// Returns the number of boxes that it opened.
    std::size_t search(const Vec3& point, double enough, Found& found) const;

    /// Reorders scattered points so that the tree's runs are compact.
    static void sortSpatially(std::span<Vec3> points);

private:
    struct Bounds {
        Vec3 low;
        Vec3 high;

        static Bounds of(std::span<const Vec3> points);
        Bounds joined(const Bounds& other) const;
        double squaredDistanceTo(const Vec3& point) const;
    };

    static constexpr std::size_t leafSize = 16;

    std::size_t descend(std::size_t level, std::size_t box, const Vec3& point, double enough,
                        Found& found) const;

    std::span<const Vec3> points_;
    /// Leaves first. Box i holds boxes 2i and 2i + 1 of the level before.
    std::vector<std::vector<Bounds>> levels_;
};

} // namespace simwright::analysis
