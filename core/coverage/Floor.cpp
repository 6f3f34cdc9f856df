#include "core/coverage/Floor.h"

namespace simwright::coverage {
namespace {

/// A surface this near to the floor's height is floor, and no obstacle.
constexpr double evenness = 0.03;

Bounds boundsOfBody(const Body& body)
{
    return boundsOf(body.geometry).at(body.pose);
}

/// The level triangles at the floor's height, of the static bodies that `wanted` picks.
template <class Wanted>
std::vector<Triangle> floorTriangles(const Layout& layout, Wanted wanted)
{
    const Heights floor{layout.floorZ - evenness, layout.floorZ + evenness};
    const auto isAtFloor = [&](const Vec3& corner) {
        return floor.low <= corner.z && corner.z <= floor.high;
    };
    std::vector<Triangle> found;
    for (const Body& body : layout.bodies) {
        if (body.mobility != Mobility::Static || !wanted(body))
            continue;
        const Heights heights = heightsOf(boundsOfBody(body));
        const bool standsOnIt = heights.low >= floor.low && heights.high > floor.high;
        if (standsOnIt || (heights & floor).isEmpty())
            continue;
        for (const Triangle& triangle : placedTriangles(body.geometry, body.pose)) {
            if (std::ranges::all_of(triangle, isAtFloor))
                found.push_back(triangle);
        }
    }
    return found;
}

/// For a world without a floor: a rectangle round the static bodies and the sensors.
std::vector<Triangle> surroundings(const Layout& layout)
{
    Bounds bounds;
    for (const Body& body : layout.bodies) {
        if (body.mobility == Mobility::Static && !std::holds_alternative<std::monostate>(body.geometry))
            bounds.add(boundsOfBody(body));
    }
    constexpr Vec3 margin{1, 1, 0};
    for (const Viewer& viewer : layout.viewers)
        bounds.add(Bounds{viewer.pose.position - margin, viewer.pose.position + margin});
    if (bounds.isEmpty())
        return {};
    const auto& [low, high] = bounds;
    return {{low, {high.x, low.y, 0}, high}, {low, high, {low.x, high.y, 0}}};
}

std::vector<Triangle> floorOf(const Layout& layout)
{
    // The ground outside may be as high as a level's floor.
    std::vector<Triangle> floor = floorTriangles(layout, [&](const Body& body) {
        return !layout.level || body.level == layout.level || body.level == LevelId::ByHeight;
    });
    if (floor.empty())
        floor = floorTriangles(layout, [](const Body&) { return true; });
    return floor.empty() ? surroundings(layout) : floor;
}

/// A round size: 800 cells or more along the floor, and 5 cm or less while that keeps their number down.
double cellSizeFor(const Vec3& size)
{
    constexpr double mostCells = 4e6;
    constexpr double mostAlong = 16'000;
    const double length = std::max(size.x, size.y);
    const double least = std::max(
        {std::sqrt(size.x * size.y / mostCells), length / mostAlong, std::clamp(length / 800, 0.001, 0.05)});
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 2.5, 5.0}) {
        if (decade * factor >= least * (1 - 1e-9))
            return decade * factor;
    }
    return decade * 10;
}

void excludeUnder(const Body& body, const Heights& room, Map& map)
{
    if ((heightsOf(boundsOfBody(body)) & room).isEmpty())
        return;
    std::vector<Triangle> surface = placedTriangles(body.geometry, body.pose);
    // A mesh may be a shell round the whole level, so what it has below the floor says nothing of its inside.
    if (std::holds_alternative<Mesh>(body.geometry)) {
        std::erase_if(surface, [&](const Triangle& triangle) {
            return std::ranges::max(triangle, {}, &Vec3::z).z < map.floorZ - evenness;
        });
    }
    Relief(map.grid, surface).forEach([&](int column, int row, const Heights& heights) {
        if (!(heights & room).isEmpty())
            map.cells[map.grid.indexOf(column, row)] = Cover::Excluded;
    });
}

} // namespace

Map freeFloor(const Layout& layout, const Heights& target, double cellSize)
{
    const std::vector<Triangle> floor = floorOf(layout);
    Bounds bounds;
    for (const Triangle& triangle : floor) {
        for (const Vec3& corner : triangle)
            bounds.add(corner);
    }
    Map map{.floorZ = layout.floorZ};
    if (bounds.isEmpty() || !std::isfinite(bounds.size().length()))
        return map;
    map.grid = Grid::covering(bounds, cellSize > 0 ? cellSize : cellSizeFor(bounds.size()));
    map.cells.assign(map.grid.size(), Cover::Excluded);
    for (const Triangle& triangle : floor) {
        forSpansUnder(map.grid, triangle, [&](int row, int first, int end) {
            std::fill_n(&map.cells[map.grid.indexOf(first, row)], end - first, Cover::Blind);
        });
    }
    const double lowest = layout.floorZ + evenness;
    for (const Body& body : layout.bodies)
        excludeUnder(body, {std::max(target.low, lowest), std::max(target.high, lowest)}, map);
    return map;
}

} // namespace simwright::coverage
