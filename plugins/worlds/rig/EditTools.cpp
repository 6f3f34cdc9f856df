#include "EditTools.h"

#include <simwright/Property.h>

#include <algorithm>
#include <span>

namespace simwright::rig {
namespace {

using Outline = std::vector<Vec3>;

/// Points nearer than this are one, as the two clicks of a double click are.
constexpr double leastSize = 0.01;
constexpr double solidHeight = 1;

double levelDistance(const Vec3& a, const Vec3& b)
{
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// A line that ends where it began loses its last point.
bool takeClosingPoint(Outline& points)
{
    constexpr double reach = 0.1;
    const bool closes = points.size() > 3 && levelDistance(points.front(), points.back()) < reach;
    if (closes)
        points.pop_back();
    return closes;
}

QJsonArray levelPoints(std::span<const Vec3> points)
{
    QJsonArray list;
    for (const Vec3& point : points) {
        QJsonArray level = toJson(point);
        level.removeLast();
        list.append(level);
    }
    return list;
}

QJsonArray above(const Vec3& point, double height)
{
    return toJson(point + Vec3{0, 0, height});
}

QJsonObject box(Outline corners)
{
    const Vec3 diagonal = corners.back() - corners.front();
    const Vec3 size{std::abs(diagonal.x), std::abs(diagonal.y), solidHeight};
    if (std::min(size.x, size.y) < leastSize)
        return {};
    const Vec3 foot = corners.front() + Vec3{diagonal.x, diagonal.y, 0} / 2;
    return {{"type", "box"}, {"position", above(foot, solidHeight / 2)}, {"size", toJson(size)}};
}

QJsonObject cylinder(Outline ends)
{
    const double radius = std::round(levelDistance(ends.front(), ends.back()) * 1000) / 1000;
    return {{"type", "cylinder"},
            {"position", above(ends.front(), solidHeight / 2)},
            {"radius_m", radius},
            {"height_m", solidHeight}};
}

QJsonObject wall(Outline points)
{
    const bool closed = takeClosingPoint(points);
    return {{"type", "wall"}, {"points", levelPoints(points)}, {"closed", closed}};
}

QJsonObject mount(Outline points)
{
    // On the floor itself, a level beam would graze it.
    const bool isOnFloor = std::abs(points.front().z) < leastSize;
    return {{"type", "mount"}, {"position", above(points.front(), isOnFloor ? 1 : 0)}};
}

QJsonObject mover(Outline points)
{
    const Vec3 size{0.8, 0.5, 0.4};
    const bool loops = takeClosingPoint(points);
    return {{"type", "box"},
            {"position", above(points.front(), size.z / 2)},
            {"size", toJson(size)},
            {"color", "#3d8fd1"},
            {"category", "vehicle"},
            {"motion", "waypoints"},
            {"waypoints", levelPoints(std::span(points).subspan(1))},
            {"repeat", loops ? "loop" : "back_and_forth"}};
}

struct Tool {
    EditTool description;
    QJsonObject (*make)(Outline points);
};

std::vector<Tool> tools()
{
    return {
        {{"box", "Box", "Drag from one corner of the box to the other.", Gesture::Rectangle}, box},
        {{"cylinder", "Cylinder", "Drag from the cylinder's centre to its edge.", Gesture::Segment},
         cylinder},
        {{"wall", "Wall", "Click each corner, and double-click the last. End on the first to close a room.",
          Gesture::Polyline},
         wall},
        {{"mount", "Mount", "Click where sensors are to be fixed.", Gesture::Point}, mount},
        {{"mover", "Moving body",
          "Click along its path, and double-click the end. End on the start to make a loop.",
          Gesture::Polyline},
         mover},
    };
}

} // namespace

std::vector<EditTool> editTools()
{
    std::vector<EditTool> descriptions;
    std::ranges::transform(tools(), std::back_inserter(descriptions), &Tool::description);
    return descriptions;
}

Patch applyTool(const ToolInput& input)
{
    Outline points;
    for (const Vec3& point : input.points) {
        if (points.empty() || levelDistance(points.back(), point) >= leastSize)
            points.push_back(point);
    }
    for (const Tool& tool : tools()) {
        const std::size_t fewest = tool.description.gesture == Gesture::Point ? 1 : 2;
        if (tool.description.id != input.tool || points.size() < fewest)
            continue;
        if (QJsonObject object = tool.make(points); !object.isEmpty()) {
            const QString id = input.freshId(input.tool);
            object.insert("id", id);
            return {{"world.objects." + id, object}};
        }
    }
    return {};
}

} // namespace simwright::rig
