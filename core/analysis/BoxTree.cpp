#include "core/analysis/BoxTree.h"

#include <algorithm>
#include <bit>

namespace simwright::analysis {

BoxTree::Bounds BoxTree::Bounds::of(std::span<const Vec3> points)
{
    Bounds bounds{points[0], points[0]};
    for (const Vec3& point : points)
        bounds = bounds.joined({point, point});
    return bounds;
}

inline BoxTree::Bounds BoxTree::Bounds::joined(const Bounds& other) const
{
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)}};
}

inline double BoxTree::Bounds::squaredDistanceTo(const Vec3& point) const
{
    return squaredDistance(point, {std::min(std::max(point.x, low.x), high.x),
                                   std::min(std::max(point.y, low.y), high.y),
                                   std::min(std::max(point.z, low.z), high.z)});
}

BoxTree::BoxTree(std::span<const Vec3> points) : points_(points), levels_(1)
{
    levels_[0].reserve(points.size() / leafSize + 1);
    for (std::size_t first = 0; first < points.size(); first += leafSize)
        levels_[0].push_back(Bounds::of(points.subspan(first, std::min(leafSize, points.size() - first))));
    while (levels_.back().size() > 1) {
        const std::vector<Bounds>& children = levels_.back();
        std::vector<Bounds> parents;
        for (std::size_t i = 0; i < children.size(); i += 2)
            parents.push_back(children[i].joined(children[std::min(i + 1, children.size() - 1)]));
        levels_.push_back(std::move(parents));
    }
}

std::size_t BoxTree::search(const Vec3& point, double enough, Found& found) const
{
    return descend(levels_.size() - 1, 0, point, enough, found);
}

std::size_t BoxTree::descend(std::size_t level, std::size_t box, const Vec3& point, double enough,
                             Found& found) const
{
    std::size_t opened = 1;
    if (level == 0) {
        for (std::size_t i = box * leafSize; i < std::min((box + 1) * leafSize, points_.size()); ++i) {
            if (const double distance = squaredDistance(point, points_[i]); distance < found.squaredDistance)
                found = {i, distance};
        }
        return opened;
    }
    const std::vector<Bounds>& children = levels_[level - 1];
    const auto child = [&](std::size_t index) {
        return Found{index, index < children.size() ? children[index].squaredDistanceTo(point) : HUGE_VAL};
    };
    Found nearer = child(2 * box);
    Found farther = child(2 * box + 1);
    if (farther.squaredDistance < nearer.squaredDistance)
        std::swap(nearer, farther);
    for (const Found& next : {nearer, farther}) {
        if (found.squaredDistance > enough && next.squaredDistance < found.squaredDistance)
            opened += descend(level - 1, next.index, point, enough, found);
    }
    return opened;
}

void BoxTree::sortSpatially(std::span<Vec3> points)
{
    if (points.size() <= leafSize)
        return;
    const Bounds bounds = Bounds::of(points);
    const Vec3 size = bounds.high - bounds.low;
    const auto longest =
        size.x >= std::max(size.y, size.z) ? &Vec3::x : (size.y >= size.z ? &Vec3::y : &Vec3::z);
    // The tree splits at powers of two.
    const std::size_t split = std::bit_floor(points.size() - 1);
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(split), {}, longest);
    sortSpatially(points.first(split));
    sortSpatially(points.subspan(split));
}

} // namespace simwright::analysis
