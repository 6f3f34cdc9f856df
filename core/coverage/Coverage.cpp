#include "core/coverage/Coverage.h"

#include "core/coverage/Floor.h"
#include "core/coverage/Tally.h"
#include "core/scene/Scene.h"

#include <map>

namespace simwright::coverage {

Cover Map::at(double x, double y) const
{
    const double column = std::floor((x - grid.x) / grid.cellSize);
    const double row = std::floor((y - grid.y) / grid.cellSize);
    const bool isInside = column >= 0 && column < grid.columns && row >= 0 && row < grid.rows;
    return isInside ? cells[grid.indexOf(static_cast<int>(column), static_cast<int>(row))] : Cover::Excluded;
}

double Map::area(Cover kind) const
{
    return static_cast<double>(std::ranges::count(cells, kind)) * grid.cellSize * grid.cellSize;
}

Map mapOf(const Layout& layout, const Target& target, double cellSize)
{
    // The floor itself is no target, and must not hide one.
    constexpr double clearance = 0.002;
    const double top = layout.floorZ + std::max(target.height, clearance);
    const bool stands = target.kind == Target::Kind::Standing;
    const Heights heights{stands ? layout.floorZ + clearance : top, top};

    Map map = freeFloor(layout, heights, cellSize);
    Scene scene([](BodyId, Time) { return Motion{}; });
    for (Body body : layout.bodies) {
        body.mobility = Mobility::Static;
        scene.add(std::move(body));
    }
    const double slack = stands ? 0 : rayWidth / 2;
    Tally tally(map, heights, {std::max(layout.floorZ, heights.low - slack), heights.high + slack});
    for (const Viewer& viewer : layout.viewers)
        tally.add(viewer, Scene::View(scene, {}, viewer.carrier));
    return map;
}

Mesh meshOf(const Map& map, Cover kind)
{
    const Grid& grid = map.grid;
    TriangleMesh mesh;
    // A run of cells that repeats the one in the row before only lengthens that one's rectangle.
    using Run = std::pair<int, int>;
    std::map<Run, std::uint32_t> before;
    for (int row = 0; row < grid.rows; ++row) {
        std::map<Run, std::uint32_t> now;
        const Cover* start = map.cells.data() + grid.indexOf(0, row);
        const Cover* end = start + grid.columns;
        for (const Cover* first = std::find(start, end, kind); first != end;) {
            const Cover* last = std::find_if(first, end, [kind](Cover cell) { return cell != kind; });
            const Run run(first - start, last - start);
            const auto open = before.find(run);
            const auto corner =
                open != before.end() ? open->second : static_cast<std::uint32_t>(mesh.vertices.size());
            if (open == before.end()) {
                for (const int column : {run.first, run.second, run.second, run.first})
                    mesh.vertices.push_back({column * grid.cellSize, row * grid.cellSize, 0});
                mesh.triangles.push_back({corner, corner + 1, corner + 2});
                mesh.triangles.push_back({corner, corner + 2, corner + 3});
            }
            mesh.vertices[corner + 2].y = mesh.vertices[corner + 3].y = (row + 1) * grid.cellSize;
            now.emplace_hint(now.end(), run, corner);
            first = std::find(last, end, kind);
        }
        before = std::move(now);
    }
    return std::make_shared<const TriangleMesh>(std::move(mesh));
}

} // namespace simwright::coverage
