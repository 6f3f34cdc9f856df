#include "MeshBuilder.h"

#include <numeric>
#include <utility>

namespace simwright::cardeck {
namespace {

using Triangle = std::array<std::uint32_t, 3>;

Vec3 normalOf(const Outline& corners)
{
    Vec3 sum;
    for (std::size_t i = 2; i < corners.size(); ++i)
        sum = sum + (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);
    return sum.normalized();
}

/// Clips ears. A polygon that crosses itself may run out of them, and is then left with a hole.
std::vector<Triangle> triangulate(const Outline& corners)
{
    constexpr double tolerance = 1e-9;
    const Vec3 normal = normalOf(corners);
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return (corners[b] - corners[a]).cross(corners[c] - corners[a]).dot(normal);
    };
    std::vector<std::uint32_t> left(corners.size());
    std::iota(left.begin(), left.end(), 0);
    const auto holdsACorner = [&](const Triangle& ear) {
        return std::ranges::any_of(left, [&](std::uint32_t other) {
            return std::ranges::none_of(ear,
                                        [&](std::uint32_t own) { return corners[own] == corners[other]; }) &&
                   turn(ear[0], ear[1], other) > -tolerance && turn(ear[1], ear[2], other) > -tolerance &&
                   turn(ear[2], ear[0], other) > -tolerance;
        });
    };

    std::vector<Triangle> triangles;
    for (std::size_t at = 0, misses = 0; left.size() >= 3 && misses < left.size(); at %= left.size()) {
        const Triangle ear{left[(at + left.size() - 1) % left.size()], left[at],
                           left[(at + 1) % left.size()]};
        const bool isRepeat = corners[ear[0]] == corners[ear[1]];
        if (!isRepeat && (turn(ear[0], ear[1], ear[2]) < tolerance || holdsACorner(ear))) {
            ++at;
            ++misses;
            continue;
        }
        if (!isRepeat)
            triangles.push_back(ear);
        left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
        misses = 0;
    }
    return triangles;
}

} // namespace

Outline moved(Outline outline, const Vec3& shift)
{
    for (Vec3& point : outline)
        point = point + shift;
    return outline;
}

Outline cornersOf(const Footprint& footprint)
{
    const Vec3 ahead = footprint.axis * footprint.halfLength;
    const Vec3 left = footprint.left() * footprint.halfWidth;
    return moved({-ahead - left, ahead - left, ahead + left, left - ahead}, footprint.centre);
}

Outline beside(const Path& path, double left)
{
    // Keeps the mitre of a hairpin bend from growing without bound.
    constexpr double leastCosine = 0.5;
    const Outline& points = path.points();
    Outline line;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 in = Path::flat(points[i] - points[i > 0 ? i - 1 : i]).normalized();
        const Vec3 out = Path::flat(points[std::min(i + 1, points.size() - 1)] - points[i]).normalized();
        const Vec3 mean = (in + out).normalized();
        line.push_back(points[i] +
                       up(1).cross(mean) * (left / std::max({mean.dot(in), mean.dot(out), leastCosine})));
    }
    return line;
}

void MeshBuilder::addPolygon(const Outline& corners)
{
    const std::uint32_t first = addVertices(corners);
    for (const auto& [a, b, c] : triangulate(corners))
        mesh_.triangles.push_back({first + a, first + b, first + c});
}

void MeshBuilder::addBand(const Outline& from, const Outline& to)
{
    const std::uint32_t low = addVertices(from);
    const std::uint32_t high = addVertices(to);
    for (std::uint32_t i = 1; i < from.size(); ++i)
        addQuad(low + i - 1, low + i, high + i, high + i - 1);
}

void MeshBuilder::addSolid(const Outline& from, const Outline& to)
{
    const std::uint32_t low = addVertices(from);
    const std::uint32_t high = addVertices(to);
    const auto count = static_cast<std::uint32_t>(from.size());
    for (std::uint32_t i = 0; i < count; ++i)
        addQuad(low + i, low + (i + 1) % count, high + (i + 1) % count, high + i);
    for (const auto& [a, b, c] : triangulate(from))
        mesh_.triangles.push_back({low + c, low + b, low + a});
    for (const auto& [a, b, c] : triangulate(to))
        mesh_.triangles.push_back({high + a, high + b, high + c});
}

void MeshBuilder::addBox(const Vec3& low, const Vec3& high)
{
    const Outline base{low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}};
    addSolid(base, moved(base, up(high.z - low.z)));
}

void MeshBuilder::addStrip(const Path& path, double fromLeft, double toLeft, double lift)
{
    addBand(moved(beside(path, fromLeft), up(lift)), moved(beside(path, toLeft), up(lift)));
}

Mesh MeshBuilder::take()
{
    return std::make_shared<const TriangleMesh>(std::exchange(mesh_, {}));
}

std::uint32_t MeshBuilder::addVertices(const Outline& points)
{
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    mesh_.vertices.insert(mesh_.vertices.end(), points.begin(), points.end());
    return first;
}

void MeshBuilder::addQuad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d)
{
    for (const Triangle& triangle : {Triangle{a, b, c}, Triangle{a, c, d}}) {
        const Vec3& origin = mesh_.vertices[triangle[0]];
        if ((mesh_.vertices[triangle[1]] - origin).cross(mesh_.vertices[triangle[2]] - origin) != Vec3{})
            mesh_.triangles.push_back(triangle);
    }
}

} // namespace simwright::cardeck
