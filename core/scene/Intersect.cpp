#include "core/scene/Intersect.h"

#include <algorithm>
#include <limits>

namespace simwright {
namespace {

/// The stretch of a ray that lies inside a convex solid, narrowed one constraint at a time.
class Passage {
public:
    void narrow(const Crossing& enter, const Crossing& leave)
    {
        if (enter.distance > enter_.distance)
            enter_ = enter;
        if (leave.distance < leave_.distance)
            leave_ = leave;
    }

    /// Between two planes at ±half along `axis`. False if the ray runs beside them.
    bool narrowToSlab(const Ray& ray, const Vec3& axis, double half)
    {
        const double origin = ray.origin.dot(axis);
        const double rate = ray.direction.dot(axis);
        if (rate == 0)
            return std::abs(origin) <= half;
        const double middle = -origin / rate;
        const double reach = half / std::abs(rate);
        narrow({middle - reach, axis}, {middle + reach, axis});
        return true;
    }

    /// Within `radius` of the origin, in the space of the given vectors.
    bool narrowToRound(const Vec3& origin, const Vec3& direction, double radius)
    {
        const double rate = direction.dot(direction);
        if (rate < 1e-30)
            return origin.length() <= radius;
        const double middle = -origin.dot(direction) / rate;
        const Vec3 nearest = origin + direction * middle;
        const double room = radius * radius - nearest.dot(nearest);
        if (room < 0)
            return false;
        const double reach = std::sqrt(room / rate);
        narrow({middle - reach, (nearest - direction * reach).normalized()},
               {middle + reach, (nearest + direction * reach).normalized()});
        return true;
    }

    std::optional<Crossing> first(double maxRange) const
    {
        const Crossing& crossing = enter_.distance >= 0 ? enter_ : leave_;
        // A ray that starts on the surface and heads out meets nothing.
        if (enter_.distance > leave_.distance || leave_.distance < 1e-9 || crossing.distance > maxRange)
            return std::nullopt;
        return crossing;
    }

private:
    Crossing enter_{-std::numeric_limits<double>::infinity()};
    Crossing leave_{std::numeric_limits<double>::infinity()};
};

std::optional<Crossing> intersectTriangles(const TriangleMesh& mesh, const Ray& ray)
{
    std::optional<Crossing> nearest;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto [a, b, c] = triangleOf(mesh, i);
        const Vec3 across = ray.direction.cross(c - a);
        const double determinant = (b - a).dot(across);
        if (determinant == 0)
            continue;
        const Vec3 offset = (ray.origin - a) / determinant;
        const Vec3 up = offset.cross(b - a);
        const double u = offset.dot(across);
        const double v = ray.direction.dot(up);
        const double distance = (c - a).dot(up);
        if (u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 &&
            distance <= (nearest ? nearest->distance : ray.maxRange))
            nearest = {distance, normalOf({a, b, c})};
    }
    return nearest;
}

} // namespace

void Bounds::add(const Vec3& point)
{
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
}

void Bounds::add(const Bounds& other)
{
    if (!other.isEmpty()) {
        add(other.low);
        add(other.high);
    }
}

Bounds Bounds::at(const Pose& pose) const
{
    if (isEmpty())
        return {};
    const Vec3 half = size() / 2;
    Vec3 reach;
    for (const Vec3& edge : {Vec3{half.x, 0, 0}, Vec3{0, half.y, 0}, Vec3{0, 0, half.z}}) {
        const Vec3 turned = pose.rotation * edge;
        reach = reach + Vec3{std::abs(turned.x), std::abs(turned.y), std::abs(turned.z)};
    }
    const Vec3 middle = pose * centre();
    return {middle - reach, middle + reach};
}

Bounds boundsOf(const Geometry& geometry)
{
    const auto centred = [](const Vec3& half) { return Bounds{-half, half}; };
    if (const auto* box = std::get_if<Box>(&geometry))
        return centred(box->size / 2);
    if (const auto* cylinder = std::get_if<Cylinder>(&geometry))
        return centred({cylinder->radius, cylinder->radius, cylinder->height / 2});
    if (const auto* sphere = std::get_if<Sphere>(&geometry))
        return centred(Vec3{1, 1, 1} * sphere->radius);
    Bounds bounds;
    if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
        for (const Vec3& vertex : (*mesh)->vertices)
            bounds.add(vertex);
    }
    return bounds;
}

std::optional<Crossing> intersect(const Geometry& geometry, const Ray& ray)
{
    Passage passage;
    bool passes = false;
    if (const auto* box = std::get_if<Box>(&geometry)) {
        passes = passage.narrowToSlab(ray, {1, 0, 0}, box->size.x / 2) &&
                 passage.narrowToSlab(ray, {0, 1, 0}, box->size.y / 2) &&
                 passage.narrowToSlab(ray, {0, 0, 1}, box->size.z / 2);
    } else if (const auto* cylinder = std::get_if<Cylinder>(&geometry)) {
        passes = passage.narrowToRound({ray.origin.x, ray.origin.y, 0}, {ray.direction.x, ray.direction.y, 0},
                                       cylinder->radius) &&
                 passage.narrowToSlab(ray, {0, 0, 1}, cylinder->height / 2);
    } else if (const auto* sphere = std::get_if<Sphere>(&geometry)) {
        passes = passage.narrowToRound(ray.origin, ray.direction, sphere->radius);
    } else if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
        return intersectTriangles(**mesh, ray);
    }
    return passes ? passage.first(ray.maxRange) : std::nullopt;
}

Triangle triangleOf(const TriangleMesh& mesh, std::size_t index)
{
    const auto& [a, b, c] = mesh.triangles[index];
    return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}

Vec3 normalOf(const Triangle& triangle)
{
    return (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalized();
}

} // namespace simwright
