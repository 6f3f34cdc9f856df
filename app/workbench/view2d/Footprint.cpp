#include "app/workbench/view2d/Footprint.h"

#include <map>
#include <set>

namespace simwright {
namespace {

/// Corners closer than this are one, since mesh files repeat them for each triangle.
constexpr double weld = 1e-6;
using Corner = std::pair<qint64, qint64>;
using Edge = std::pair<Corner, Corner>;

QPointF toPoint(const Corner& corner)
{
    return {static_cast<double>(corner.first) * weld, static_cast<double>(corner.second) * weld};
}

/// Joins directed edges into closed loops.
QPainterPath chained(const std::map<Edge, int>& counts)
{
    std::multimap<Corner, Corner> remaining;
    for (const auto& [edge, count] : counts) {
        for (int i = 0; i < std::abs(count); ++i)
            remaining.insert(count > 0 ? edge : Edge{edge.second, edge.first});
    }
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    while (!remaining.empty()) {
        auto next = remaining.begin();
        path.moveTo(toPoint(next->first));
        while (next != remaining.end()) {
            const Corner end = next->second;
            remaining.erase(next);
            path.lineTo(toPoint(end));
            next = remaining.find(end);
        }
    }
    return path;
}

} // namespace

Footprint footprintOf(const TriangleMesh& mesh, const Quat& rotation)
{
    Footprint footprint;

    std::vector<Corner> corners;
    corners.reserve(mesh.vertices.size());
    for (const Vec3& vertex : mesh.vertices) {
        const Vec3 turned = rotation * vertex;
        corners.emplace_back(std::llround(turned.x / weld), std::llround(turned.y / weld));
        footprint.bottom = std::min(footprint.bottom, turned.z);
        footprint.top = std::max(footprint.top, turned.z);
    }

    // With every triangle turned anticlockwise, shared edges cancel and only the outline is left.
    std::map<Edge, int> counts;
    std::set<Edge> upright;
    for (const auto& triangle : mesh.triangles) {
        std::array<Corner, 3> at{corners[triangle[0]], corners[triangle[1]], corners[triangle[2]]};
        const QPointF ab = toPoint(at[1]) - toPoint(at[0]);
        const QPointF ac = toPoint(at[2]) - toPoint(at[0]);
        const double area = ab.x() * ac.y() - ab.y() * ac.x();
        if (area == 0) {
            upright.insert(std::minmax({at[0], at[1], at[2]}));
            continue;
        }
        for (int i = 0; i < 3; ++i) {
            const Corner& from = at[i];
            const Corner& to = at[(i + 1) % 3];
            counts[std::minmax(from, to)] += (from < to) == (area > 0) ? 1 : -1;
        }
    }
    // A closed solid covers everything twice, with its top and its bottom. Once is enough to paint.
    if (std::ranges::all_of(counts, [](const auto& entry) { return entry.second % 2 == 0; })) {
        for (auto& [edge, count] : counts)
            count /= 2;
    }
    footprint.area = chained(counts);
    for (const Edge& edge : upright) {
        if (!counts.contains(edge))
            footprint.edges.append({toPoint(edge.first), toPoint(edge.second)});
    }
    QPolygonF points;
    for (const Corner& corner : corners)
        points.append(toPoint(corner));
    footprint.extent = points.boundingRect();
    return footprint;
}

} // namespace simwright
