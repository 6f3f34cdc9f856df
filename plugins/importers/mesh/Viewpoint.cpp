#include "Viewpoint.h"

#include <site/Site.h>

#include <algorithm>

namespace simwright {
namespace {

/// Where a level plane cuts a triangle.
struct Edge {
    Vec3 from;
    Vec3 to;
    /// The triangle's, by its winding.
    Vec3 normal;

    double distanceTo(const Vec3& point) const
    {
        const Vec3 along = to - from;
        const double share = std::clamp((point - from).dot(along) / along.dot(along), 0.0, 1.0);
        return (from + along * share - point).length();
    }
};

std::vector<Edge> section(const TriangleMesh& mesh, double height)
{
    std::vector<Edge> edges;
    for (const auto& triangle : mesh.triangles) {
        const auto corner = [&](std::size_t i) { return mesh.vertices[triangle[i % 3]]; };
        std::vector<Vec3> cuts;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 a = corner(i), b = corner(i + 1);
            if ((a.z < height) != (b.z < height))
                cuts.push_back(a + (b - a) * ((height - a.z) / (b.z - a.z)));
        }
        if (cuts.size() == 2 && cuts[0] != cuts[1])
            edges.push_back({cuts[0], cuts[1], (corner(1) - corner(0)).cross(corner(2) - corner(0))});
    }
    return edges;
}

/// Whether the first surface towards +X (`side` 1) or -X (-1) shows its front, as a wall does to a room.
bool seesFront(const std::vector<Edge>& edges, const Vec3& point, double side)
{
    double nearest = std::numeric_limits<double>::infinity();
    bool isFront = false;
    for (const auto& [from, to, normal] : edges) {
        if ((from.y < point.y) == (to.y < point.y))
            continue;
        const double distance =
            side * (from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y) - point.x);
        if (distance > 0 && distance < nearest) {
            nearest = distance;
            isFront = side * normal.x < 0;
        }
    }
    return isFront;
}

} // namespace

Vec3 viewpointFor(const TriangleMesh& mesh)
{
    constexpr int candidatesPerSide = 31;
    constexpr double greatestHeight = 1;
    const auto extent = site::Extent::of(mesh.vertices);
    const Vec3 size = extent.size();
    const double height = extent.low.z + std::min(size.z / 2, greatestHeight);
    const std::vector<Edge> edges = section(mesh, height);

    Vec3 best{extent.low.x - std::max(size.x, size.y), extent.centre().y, height};
    double bestClearance = 0.3;
    for (int row = 0; row < candidatesPerSide; ++row) {
        for (int column = 0; column < candidatesPerSide; ++column) {
            const Vec3 point{extent.low.x + size.x * (column + 0.5) / candidatesPerSide,
                             extent.low.y + size.y * (row + 0.5) / candidatesPerSide, height};
            if (!seesFront(edges, point, 1) || !seesFront(edges, point, -1))
                continue;
            double clearance = std::numeric_limits<double>::infinity();
            for (const Edge& edge : edges)
                clearance = std::min(clearance, edge.distanceTo(point));
            if (clearance > bestClearance) {
                best = point;
                bestClearance = clearance;
            }
        }
    }
    return best;
}

} // namespace simwright
