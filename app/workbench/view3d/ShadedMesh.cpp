#include "app/workbench/view3d/ShadedMesh.h"

#include "core/scene/Intersect.h"

#include <algorithm>
#include <span>

namespace simwright {
namespace {

constexpr double creaseAngle = radians(28);
/// Each face at a vertex is compared with each other, so a vertex with more than this stays flat.
constexpr std::size_t mostFacesSmoothed = 128;

struct Corner {
    Vec3 position;
    Vec3 faceNormal;
    double angle;
    /// Its place in the index list.
    std::size_t slot;
};

std::vector<Corner> cornersOf(const TriangleMesh& mesh)
{
    std::vector<Corner> corners;
    corners.reserve(3 * mesh.triangles.size());
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        const Triangle triangle = triangleOf(mesh, index);
        const Vec3 area = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
        if (!std::isnormal(area.length()))
            continue;
        for (std::size_t i = 0; i < 3; ++i) {
            const double along =
                (triangle[(i + 1) % 3] - triangle[i]).dot(triangle[(i + 2) % 3] - triangle[i]);
            corners.push_back(
                {triangle[i], area.normalized(), std::atan2(area.length(), along), corners.size()});
        }
    }
    return corners;
}

Vec3 normalAt(const Corner& corner, std::span<const Corner> meeting)
{
    if (meeting.size() > mostFacesSmoothed)
        return corner.faceNormal;
    const double leastCosine = std::cos(creaseAngle);
    Vec3 sum;
    for (const Corner& other : meeting) {
        if (other.faceNormal.dot(corner.faceNormal) >= leastCosine)
            sum = sum + other.faceNormal * other.angle;
    }
    return sum.normalized();
}

/// Adds the corners that meet at one point. Those with the same normal share a vertex.
void addVertices(ShadedMesh& mesh, std::span<const Corner> meeting)
{
    const std::size_t first = mesh.vertices.size();
    for (const Corner& corner : meeting) {
        const QVector3D normal = toFloats(normalAt(corner, meeting));
        std::size_t index = meeting.size() > mostFacesSmoothed ? mesh.vertices.size() : first;
        while (index < mesh.vertices.size() && mesh.vertices[index].normal != normal)
            ++index;
        if (index == mesh.vertices.size())
            mesh.vertices.push_back({toFloats(corner.position - mesh.centre), normal});
        mesh.indices[corner.slot] = static_cast<std::uint32_t>(index);
    }
}

} // namespace

ShadedMesh shaded(const TriangleMesh& mesh)
{
    // Corners meet by position, because many files repeat a vertex for each of its triangles.
    std::vector<Corner> corners = cornersOf(mesh);
    std::ranges::sort(corners, {}, [](const Corner& corner) {
        return std::tuple(corner.position.x, corner.position.y, corner.position.z);
    });
    Bounds bounds;
    for (const Corner& corner : corners)
        bounds.add(corner.position);

    ShadedMesh result{bounds.centre(), {}, std::vector<std::uint32_t>(corners.size())};
    for (auto first = corners.begin(); first != corners.end();) {
        const auto last = std::find_if(
            first, corners.end(), [&](const Corner& other) { return other.position != first->position; });
        addVertices(result, {first, last});
        first = last;
    }
    return result;
}

} // namespace simwright
