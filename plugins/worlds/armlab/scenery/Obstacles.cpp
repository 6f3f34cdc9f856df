#include "Obstacles.h"

namespace simwright::armlab {
namespace {

constexpr double smallest = 1e-4;
constexpr double largest = 1e4;

Property length(const QString& key, double initial, const QString& help)
{
    return prop::number(key, initial, "m", help).within(smallest, largest);
}

Geometry geometryOf(const Settings& object)
{
    const QString type = object.text("type");
    if (type == "box")
        return Box{object.vector("size")};
    if (type == "sphere")
        return Sphere{object.number("radius_m")};
    if (type == "cylinder")
        return Cylinder{object.number("radius_m"), object.number("height_m")};
    return {};
}

} // namespace

std::vector<ItemType> obstacleTypes()
{
    const Property position = prop::position({0.4, 0.3, 0});
    const Property color = prop::color("color", "#b08968", "Its colour in the views.");
    const Property radius = length("radius_m", 0.08, "Its radius.");
    const Property size = prop::vector("size", {0.15, 0.15, 0.15}, "m", "Its length, width and height.")
                              .within(smallest, largest);
    return {{"box", "Box", "An obstacle with square corners.", {position, prop::rotation(), size, color}},
            {"sphere", "Sphere", "A round obstacle.", {position, radius, color}},
            {"cylinder",
             "Cylinder",
             "A post, upright unless it is turned.",
             {position, prop::rotation(), radius, length("height_m", 0.4, "Its height."), color}}};
}

std::vector<Body> readObstacles(const Settings& world)
{
    std::vector<Body> obstacles;
    for (const Settings& object : world.list("objects")) {
        const Geometry geometry = geometryOf(object);
        if (std::holds_alternative<std::monostate>(geometry))
            continue;
        obstacles.push_back(
            {.name = object.path().section('.', -1),
             .category = "obstacle",
             .geometry = geometry,
             .pose =
                 std::holds_alternative<Sphere>(geometry) ? Pose{object.vector("position")} : object.pose(),
             .material = {{material::reflectivity, 0.5}, {material::temperatureC, 20}, {material::metal, 0}},
             .color = object.color("color"),
             .item = object.path(),
             .layer = "obstacles"});
    }
    return obstacles;
}

} // namespace simwright::armlab
