#include "core/scene/BeamSearch.h"

#include <QVarLengthArray>

#include <algorithm>

namespace simwright {
namespace {

constexpr int sides = 32;
using Polygon = QVarLengthArray<Vec3, sides + 8>;

/// Outward directions across the beam, ordered so that the first few already reject most triangles.
const std::array<Vec3, sides> outwards = [] {
    std::array<Vec3, sides> directions;
    for (int i = 0; i < sides; ++i) {
        const int side = i % 4 * (sides / 4) + i / 4;
        const double angle = 2 * pi * side / sides;
        directions[i] = {0, std::cos(angle), std::sin(angle)};
    }
    return directions;
}();

/// Keeps the part where `normal . point <= offset`.
void clip(Polygon& polygon, const Vec3& normal, double offset)
{
    if (std::ranges::all_of(polygon, [&](const Vec3& point) { return normal.dot(point) <= offset; }))
        return;
    Polygon kept;
    Vec3 from = polygon.back();
    for (const Vec3& to : polygon) {
        const double before = normal.dot(from) - offset;
        const double after = normal.dot(to) - offset;
        if ((before <= 0) != (after <= 0))
            kept.append(from + (to - from) * (before / (before - after)));
        if (after <= 0)
            kept.append(to);
        from = to;
    }
    polygon = kept;
}

Vec3 nearestToOrigin(const Polygon& polygon, const Vec3& normal)
{
    const Vec3 foot = normal * normal.dot(polygon[0]);
    bool surrounded = true;
    double area = 0;
    Vec3 nearest = polygon[0];
    Vec3 from = polygon.back();
    for (const Vec3& to : polygon) {
        const Vec3 edge = to - from;
        const double side = edge.cross(foot - from).dot(normal);
        surrounded = surrounded && side >= -1e-15;
        area += side;
        if (const double square = edge.dot(edge); square > 0) {
            const Vec3 onEdge = from + edge * std::clamp(-from.dot(edge) / square, 0.0, 1.0);
            if (onEdge.dot(onEdge) < nearest.dot(nearest))
                nearest = onEdge;
        }
        from = to;
    }
    return surrounded && area > 1e-12 ? foot : nearest;
}

} // namespace

BeamSearch::BeamSearch(const Beam& beam)
    : beam_(beam),
      slope_(std::tan(std::clamp(beam.halfAngle, 0.0, radians(89.9)))),
      radius_(beam.halfAngle > 0 ? 0 : beam.radius),
      limit_(beam.maxRange)
{
}

void BeamSearch::offer(const Hit& hit)
{
    // Among points at one distance the first stays, which is the one on the axis if there is one.
    if (nearest_ ? hit.distance < limit_ - 1e-9 : hit.distance <= limit_) {
        nearest_ = hit;
        limit_ = hit.distance;
    }
}

bool BeamSearch::mayReach(const Bounds& bounds) const
{
    const Vec3 centre = beam_.pose.inverse() * bounds.centre();
    const double size = bounds.size().length() / 2;
    const double width = (radius_ + slope_ * std::max(0.0, centre.x + size)) * 1.005;
    return centre.x + size >= 0 && centre.x - size <= limit_ &&
           std::hypot(centre.y, centre.z) - size <= width;
}

void BeamSearch::offer(const Triangle& triangle, const Pose& toBeam, BodyId body)
{
    Polygon polygon{toBeam * triangle[0], toBeam * triangle[1], toBeam * triangle[2]};
    if (std::min({polygon[0].x, polygon[1].x, polygon[2].x}) > limit_)
        return;
    const Vec3 normal = normalOf({polygon[0], polygon[1], polygon[2]});
    const double height = normal.dot(polygon[0]);
    if (normal == Vec3{} || std::abs(height) > reach())
        return;
    // The surface that a sensor is fixed to is not in front of it.
    clip(polygon, {-1, 0, 0}, -1e-6);
    for (const Vec3& outward : outwards) {
        if (polygon.isEmpty())
            return;
        clip(polygon, {-slope_, outward.y, outward.z}, radius_);
    }
    if (polygon.isEmpty())
        return;
    const bool isCone = slope_ > 0;
    const Vec3 point =
        isCone ? nearestToOrigin(polygon, normal) : *std::ranges::min_element(polygon, {}, &Vec3::x);
    const Vec3 towardsSensor = isCone || normal.x == 0 ? -point : Vec3{-1, 0, 0};
    offer({isCone ? point.length() : point.x, beam_.pose * point,
           beam_.pose.rotation * (normal.dot(towardsSensor) < 0 ? -normal : normal), body});
}

} // namespace simwright
