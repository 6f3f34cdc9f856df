#include "core/coverage/Grid.h"

namespace simwright::coverage {
namespace {

/// An upright triangle lies over no cell.
bool isUpright(const Vec3& normal)
{
    return !(normal.z * normal.z > 1e-18 * normal.dot(normal));
}

Vec3 areaVector(const Triangle& triangle)
{
    return (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
}

} // namespace

Grid Grid::covering(const Bounds& bounds, double cellSize)
{
    constexpr double slack = 1e-6;
    const double left = std::floor(bounds.low.x / cellSize + slack);
    const double bottom = std::floor(bounds.low.y / cellSize + slack);
    return {left * cellSize, bottom * cellSize, cellSize,
            static_cast<int>(std::max(0.0, std::ceil(bounds.high.x / cellSize - slack) - left)),
            static_cast<int>(std::max(0.0, std::ceil(bounds.high.y / cellSize - slack) - bottom))};
}

std::vector<Triangle> placedTriangles(const Geometry& geometry, const Pose& pose)
{
    const Mesh mesh = tessellate(geometry);
    std::vector<Vec3> vertices;
    vertices.reserve(mesh->vertices.size());
    for (const Vec3& vertex : mesh->vertices)
        vertices.push_back(pose * vertex);
    std::vector<Triangle> triangles;
    triangles.reserve(mesh->triangles.size());
    for (const auto& [a, b, c] : mesh->triangles)
        triangles.push_back({vertices.at(a), vertices.at(b), vertices.at(c)});
    return triangles;
}

Relief::Relief(const Grid& grid, std::span<const Triangle> surface)
{
    Bounds bounds;
    for (const Triangle& triangle : surface) {
        for (const Vec3& corner : triangle)
            bounds.add(corner);
    }
    if (bounds.isEmpty())
        return;
    firstColumn_ = grid.columnFrom(bounds.low.x);
    endColumn_ = grid.columnFrom(bounds.high.x);
    firstRow_ = grid.rowFrom(bounds.low.y);
    endRow_ = grid.rowFrom(bounds.high.y);
    const auto width = static_cast<std::size_t>(endColumn_ - firstColumn_);
    heights_.resize(width * static_cast<std::size_t>(endRow_ - firstRow_));
    if (heights_.empty())
        return;

    for (const Triangle& triangle : surface) {
        const Vec3 normal = areaVector(triangle);
        if (isUpright(normal))
            continue;
        const Vec3& corner = triangle[0];
        const double slopeX = -normal.x / normal.z;
        const double slopeY = -normal.y / normal.z;
        forSpansUnder(grid, triangle, [&](int row, int first, int end) {
            const double base = corner.z + slopeY * (grid.centreY(row) - corner.y);
            // Rounding may carry a span a cell beyond the bounds.
            for (int column = std::max(first, firstColumn_); column < std::min(end, endColumn_); ++column) {
                const double z = base + slopeX * (grid.centreX(column) - corner.x);
                Heights& cell = heights_[(row - firstRow_) * width + (column - firstColumn_)];
                cell = {std::min(cell.low, z), std::max(cell.high, z)};
            }
        });
    }
}

} // namespace simwright::coverage
