#include "core/analysis/Hausdorff.h"

#include "core/analysis/BoxTree.h"

#include <algorithm>
#include <limits>

namespace simwright {
namespace {

using analysis::BoxTree;
using analysis::squaredDistance;

/// Raises `largest` to the greatest squared distance from a point of `from` to its nearest in `to`.
/// A point with any partner within `largest` cannot raise it, so few points need an exact search.
/// Returns false, with `largest` still a lower bound, once it has opened more than `budget` boxes.
bool raiseToFarthest(std::span<const Vec3> from, std::span<const Vec3> to, std::size_t budget,
                     double& largest)
{
    constexpr std::size_t lookAhead = 8;
    const BoxTree tree(to);
    std::size_t partner = 0;
    std::size_t opened = 0;
    const auto visit = [&](const Vec3& point) {
        // Along two curves, a point's partner is usually at or just after the last point's.
        for (std::size_t i = partner; i < std::min(partner + lookAhead, to.size()); ++i) {
            if (squaredDistance(point, to[i]) <= largest) {
                partner = i;
                return;
            }
        }
        BoxTree::Found found{partner, squaredDistance(point, to[partner])};
        opened += tree.search(point, largest, found);
        partner = found.index;
        largest = std::max(largest, found.squaredDistance);
    };

    // The ends and the coarse passes bring `largest` close to the answer early.
    visit(from.back());
    for (const std::size_t stride : {4096, 64, 1}) {
        for (std::size_t i = 0; i < from.size(); i += stride) {
            if (opened > budget)
                return false;
            visit(from[i]);
        }
    }
    return true;
}

bool raiseBothWays(std::span<const Vec3> a, std::span<const Vec3> b, std::size_t budget, double& largest)
{
    return raiseToFarthest(a, b, budget, largest) && raiseToFarthest(b, a, budget, largest);
}

bool isMeasurable(std::span<const Vec3> points)
{
    return !points.empty() &&
           std::ranges::all_of(points, [](const Vec3& p) { return std::isfinite(p.x + p.y + p.z); });
}

std::vector<Vec3> sortedSpatially(std::span<const Vec3> points)
{
    std::vector<Vec3> sorted(points.begin(), points.end());
    BoxTree::sortSpatially(sorted);
    return sorted;
}

} // namespace

double hausdorffDistance(std::span<const Vec3> a, std::span<const Vec3> b)
{
    if (!isMeasurable(a) || !isMeasurable(b))
        return std::numeric_limits<double>::quiet_NaN();

    // Try the points as they come for about as long as sorting them would take.
    constexpr std::size_t boxesPerPoint = 8;
    double largest = 0;
    if (!raiseBothWays(a, b, boxesPerPoint * (a.size() + b.size()), largest))
        raiseBothWays(sortedSpatially(a), sortedSpatially(b), std::numeric_limits<std::size_t>::max(),
                      largest);
    return std::sqrt(largest);
}

} // namespace simwright
