#include "core/scene/BeamSearch.h"

#include <QVarLengthArray>

#include <algorithm>
#include <utility>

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

std::optional<Vec3> nearestInCone(Polygon polygon, const Vec3& normal, double slope)
{
    for (const Vec3& outward : outwards) {
        clip(polygon, {-slope, outward.y, outward.z}, 0);
        if (polygon.isEmpty())
            return std::nullopt;
    }
    return nearestToOrigin(polygon, normal);
}

bool surrounds(const Polygon& polygon, const Vec3& normal, const Vec3& point)
{
    Vec3 from = polygon.back();
    return std::ranges::all_of(polygon, [&](const Vec3& to) {
        const Vec3 start = std::exchange(from, to);
        return (to - start).cross(point - start).dot(normal) >= 0;
    });
}

/// The point of least x lies where the plane cuts the cylinder foremost, or else on the polygon's outline.
std::optional<Vec3> nearestInCylinder(const Polygon& polygon, const Vec3& normal, double radius)
{
    if (normal.x != 0) {
        const double tilt = std::sqrt(normal.y * normal.y + normal.z * normal.z);
        Vec3 point =
            Vec3{0, normal.y, normal.z} * (tilt > 1e-12 ? std::copysign(radius / tilt, normal.x) : 0);
        point.x = normal.dot(polygon[0] - point) / normal.x;
        if (surrounds(polygon, normal, point))
            return point;
    }
    std::optional<Vec3> nearest;
    Vec3 from = polygon.back();
    for (const Vec3& to : polygon) {
        // The stretch of this edge that lies inside the cylinder, in shares of its length.
        const Vec3 edge = to - from;
        const double rate = edge.y * edge.y + edge.z * edge.z;
        const double middle = rate > 1e-30 ? -(from.y * edge.y + from.z * edge.z) / rate : 0;
        const Vec3 closest = from + edge * middle;
        if (const double room = radius * radius - closest.y * closest.y - closest.z * closest.z; room >= 0) {
            const double half = rate > 1e-30 ? std::sqrt(room / rate) : 1;
            const double enter = std::max(0.0, middle - half);
            const double leave = std::min(1.0, middle + half);
            const Vec3 point = from + edge * (edge.x >= 0 ? enter : leave);
            if (enter <= leave && (!nearest || point.x < nearest->x))
                nearest = point;
        }
        from = to;
    }
    return nearest;
}

/// A little more than a cone's 32-gon is wider than its circle.
constexpr double widening = 1.005;

} // namespace

BeamSearch::BeamSearch(const Beam& beam)
    : beam_(beam),
      axis_{beam.pose.position, beam.pose.forward(), beam.maxRange},
      slope_(beam.halfAngle > 0 ? std::tan(std::min(beam.halfAngle, radians(89.9))) : 0),
      radius_(beam.halfAngle > 0 ? 0 : beam.radius),
      limit_(beam.maxRange)
{
}

void BeamSearch::offer(const Hit& hit)
{
    if (wouldTake(hit.distance)) {
        nearest_ = hit;
        limit_ = hit.distance;
    }
}

double BeamSearch::leastDistance(const Bounds& bounds) const
{
    const Vec3& along = axis_.direction;
    const Vec3 corner{along.x > 0 ? bounds.low.x : bounds.high.x, along.y > 0 ? bounds.low.y : bounds.high.y,
                      along.z > 0 ? bounds.low.z : bounds.high.z};
    return along.dot(corner - axis_.origin);
}

bool BeamSearch::mayReach(const Bounds& bounds) const
{
    if (!wouldTake(leastDistance(bounds)))
        return false;
    const Vec3 offset = bounds.centre() - axis_.origin;
    const double ahead = axis_.direction.dot(offset);
    const double size = bounds.size().length() / 2;
    const double width = radius_ + slope_ * widening * std::max(0.0, ahead + size);
    return ahead + size >= 0 && (offset - axis_.direction * ahead).length() - size <= width;
}

Bounds BeamSearch::boundsAt(const Pose& pose) const
{
    const double range = std::min(limit_, 1e100);
    const double cosine = slope_ > 0 ? 1 / std::hypot(1, slope_ * widening) : 1;
    const double sine = slope_ * widening * cosine;
    // How far the beam goes in a direction that has this share of its axis.
    const auto extent = [&](double share) {
        const double across = std::sqrt(std::max(0.0, 1 - share * share));
        const double ahead = share >= cosine ? 1 : std::max(0.0, share * cosine + across * sine);
        return range * ahead + radius_ * across + 1e-6;
    };
    const Vec3 along = pose.forward();
    return {pose.position - Vec3{extent(-along.x), extent(-along.y), extent(-along.z)},
            pose.position + Vec3{extent(along.x), extent(along.y), extent(along.z)}};
}

void BeamSearch::offer(const Triangle& triangle, const Pose& toBeam, BodyId body)
{
    const Triangle corners{toBeam * triangle[0], toBeam * triangle[1], toBeam * triangle[2]};
    if (!wouldTake(std::min({corners[0].x, corners[1].x, corners[2].x})))
        return;
    const Vec3 normal = normalOf(corners);
    if (normal == Vec3{} || std::abs(normal.dot(corners[0])) > reach())
        return;
    // The surface that a sensor is fixed to is not in front of it.
    Polygon polygon(corners.begin(), corners.end());
    clip(polygon, {-1, 0, 0}, -1e-6);
    if (polygon.isEmpty())
        return;
    const bool isCone = slope_ > 0;
    const std::optional<Vec3> point =
        isCone ? nearestInCone(polygon, normal, slope_) : nearestInCylinder(polygon, normal, radius_);
    if (!point)
        return;
    const Vec3 towardsSensor = isCone || normal.x == 0 ? -*point : Vec3{-1, 0, 0};
    offer({isCone ? point->length() : point->x, beam_.pose * *point,
           beam_.pose.rotation * (normal.dot(towardsSensor) < 0 ? -normal : normal), body});
}

} // namespace simwright
