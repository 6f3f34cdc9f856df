#include "core/scene/NearestPoint.h"

#include <algorithm>

namespace simwright {
namespace {

/// One way out of a solid that is bounded in directions at right angles.
struct Side {
    Vec3 normal;
    /// How far the point lies beyond it.
    double excess = 0;
};

Side slabSide(const Vec3& axis, double half, const Vec3& point)
{
    const double along = point.dot(axis);
    return {along < 0 ? -axis : axis, std::abs(along) - half};
}

Side roundSide(double radius, const Vec3& offset)
{
    const double length = offset.length();
    return {length > 0 ? offset / length : Vec3{1, 0, 0}, length - radius};
}

Contact nearestAmong(std::initializer_list<Side> sides, const Vec3& point)
{
    Vec3 out;
    for (const Side& side : sides)
        out = out + side.normal * std::max(0.0, side.excess);
    if (const double distance = out.length(); distance > 0)
        return {BodyId::None, distance, point - out, out / distance};
    const Side nearest = std::ranges::max(sides, {}, &Side::excess);
    return {BodyId::None, nearest.excess, point - nearest.normal * nearest.excess, nearest.normal};
}

Vec3 nearestOnEdge(const Vec3& from, const Vec3& to, const Vec3& point)
{
    const Vec3 edge = to - from;
    const double square = edge.dot(edge);
    return square > 0 ? from + edge * std::clamp((point - from).dot(edge) / square, 0.0, 1.0) : from;
}

} // namespace

Contact nearestOn(const Geometry& solid, const Vec3& point)
{
    if (const auto* box = std::get_if<Box>(&solid)) {
        return nearestAmong({slabSide({1, 0, 0}, box->size.x / 2, point),
                             slabSide({0, 1, 0}, box->size.y / 2, point),
                             slabSide({0, 0, 1}, box->size.z / 2, point)},
                            point);
    }
    if (const auto* cylinder = std::get_if<Cylinder>(&solid)) {
        return nearestAmong({roundSide(cylinder->radius, {point.x, point.y, 0}),
                             slabSide({0, 0, 1}, cylinder->height / 2, point)},
                            point);
    }
    return nearestAmong({roundSide(std::get<Sphere>(solid).radius, point)}, point);
}

Vec3 nearestOn(const Triangle& triangle, const Vec3& point)
{
    const Vec3 normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
    const double square = normal.dot(normal);
    std::optional<Vec3> nearest;
    const auto squareTo = [&](const Vec3& other) { return (other - point).dot(other - point); };
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = triangle[i];
        const Vec3& to = triangle[(i + 1) % 3];
        if (square > 0 && (to - from).cross(point - from).dot(normal) >= 0)
            continue;
        const Vec3 onEdge = nearestOnEdge(from, to, point);
        if (!nearest || squareTo(onEdge) < squareTo(*nearest))
            nearest = onEdge;
    }
    return nearest ? *nearest : point - normal * ((point - triangle[0]).dot(normal) / square);
}

} // namespace simwright
