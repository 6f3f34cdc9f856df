#include <simwright/Scene.h>

#include <algorithm>

namespace simwright {
namespace {

struct Ring {
    double radius;
    double z;
};

/// Sweeps a profile about Z. A profile that climbs gives triangles that face outwards.
TriangleMesh revolve(const std::vector<Ring>& profile, std::uint32_t segments)
{
    TriangleMesh mesh;
    for (const Ring& ring : profile) {
        for (std::uint32_t i = 0; i < segments; ++i) {
            const double angle = 2 * pi * i / segments;
            mesh.vertices.push_back({ring.radius * std::cos(angle), ring.radius * std::sin(angle), ring.z});
        }
    }
    for (std::uint32_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (std::uint32_t i = 0; i < segments; ++i) {
            const std::uint32_t here = ring * segments + i;
            const std::uint32_t next = ring * segments + (i + 1) % segments;
            if (profile[ring].radius > 0)
                mesh.triangles.push_back({here, next, next + segments});
            if (profile[ring + 1].radius > 0)
                mesh.triangles.push_back({here, next + segments, here + segments});
        }
    }
    return mesh;
}

TriangleMesh boxMesh(const Vec3& size)
{
    TriangleMesh mesh;
    for (int corner = 0; corner < 8; ++corner) {
        const auto side = [&](int axis) { return size[axis] * ((corner >> axis & 1) != 0 ? 0.5 : -0.5); };
        mesh.vertices.push_back({side(0), side(1), side(2)});
    }
    constexpr std::uint32_t faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                           {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    for (const auto& face : faces) {
        mesh.triangles.push_back({face[0], face[1], face[2]});
        mesh.triangles.push_back({face[0], face[2], face[3]});
    }
    return mesh;
}

/// The rings of a spherical cap, from `fromPole` radians off the top up to the top.
std::vector<Ring> cap(double radius, double fromPole, int steps)
{
    std::vector<Ring> rings;
    for (int i = steps; i >= 0; --i) {
        const double angle = fromPole * i / steps;
        rings.push_back({angle < pi - 1e-9 ? radius * std::sin(angle) : 0, radius * std::cos(angle)});
    }
    return rings;
}

} // namespace

Mesh tessellate(const Geometry& geometry, int segments)
{
    if (const auto* mesh = std::get_if<Mesh>(&geometry))
        return *mesh;
    TriangleMesh mesh;
    if (const auto* box = std::get_if<Box>(&geometry)) {
        mesh = boxMesh(box->size);
    } else if (const auto* cylinder = std::get_if<Cylinder>(&geometry)) {
        const double top = cylinder->height / 2;
        mesh = revolve({{0, -top}, {cylinder->radius, -top}, {cylinder->radius, top}, {0, top}}, segments);
    } else if (const auto* sphere = std::get_if<Sphere>(&geometry)) {
        mesh = revolve(cap(sphere->radius, pi, segments / 2), segments);
    }
    return std::make_shared<TriangleMesh>(std::move(mesh));
}

Lines polyline(const std::vector<Vec3>& points, double widthPx)
{
    Lines lines{{}, widthPx};
    for (std::size_t i = 1; i < points.size(); ++i)
        lines.ends.insert(lines.ends.end(), {points[i - 1], points[i]});
    return lines;
}

Shape beamShape(const Beam& beam)
{
    constexpr Color color{86, 180, 233, 48};
    if (beam.halfAngle <= 0) {
        const Pose alongX{{beam.maxRange / 2, 0, 0}, Quat::aboutAxis({0, 1, 0}, pi / 2)};
        return {Geometry(Cylinder{beam.radius, beam.maxRange}), beam.pose * alongX, color};
    }
    std::vector<Ring> profile = cap(beam.maxRange, beam.halfAngle, 4);
    profile.insert(profile.begin(), {0, 0});
    TriangleMesh mesh = revolve(profile, 24);
    for (Vec3& vertex : mesh.vertices)
        vertex = {vertex.z, vertex.x, vertex.y};
    return {Geometry(std::make_shared<const TriangleMesh>(std::move(mesh))), beam.pose, color};
}

} // namespace simwright
