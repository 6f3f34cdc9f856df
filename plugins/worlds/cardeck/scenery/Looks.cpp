#include "MeshBuilder.h"
#include "Palette.h"
#include "Scenery.h"

namespace simwright::cardeck {
namespace {

Shape lit(Geometry geometry, const Vec3& position, Color color, const QString& layer)
{
    return {std::move(geometry), {position, {}}, color, {}, layer};
}

Looks shared(std::vector<ControlState> states)
{
    return std::make_shared<const std::vector<ControlState>>(std::move(states));
}

/// Within a circle of radius 1. An arrow points along +X, and its left is +Y.
Outline symbolOf(Aspect aspect)
{
    const Outline arrow{{0.95, 0, 0},      {0.05, 0.75, 0},  {0.05, 0.27, 0}, {-0.85, 0.27, 0},
                        {-0.85, -0.27, 0}, {0.05, -0.27, 0}, {0.05, -0.75, 0}};
    const auto turned = [](Outline outline, double angleDeg) {
        for (Vec3& point : outline)
            point = Quat::fromYaw(radians(angleDeg)) * point;
        return outline;
    };
    if (aspect != Aspect::Cross)
        return turned(arrow, aspect == Aspect::Down ? 0 : (aspect == Aspect::DownLeft ? 45 : -45));
    Outline cross;
    for (const double angleDeg : {45, 135, 225, 315})
        std::ranges::copy(turned({{0.22, -0.22, 0}, {1.05, -0.22, 0}, {1.05, 0.22, 0}}, angleDeg),
                          std::back_inserter(cross));
    return cross;
}

/// A case that shows its symbol twice: to drivers, and on its lid for the plan.
Shapes signLook(Aspect aspect)
{
    constexpr Vec3 size{1.6, 1.6, 0.7};
    constexpr double proud = 0.03;
    Outline lid;
    Outline face;
    for (const Vec3& point : symbolOf(aspect)) {
        lid.push_back(point * (0.47 * size.x) + up(size.z / 2 + proud));
        face.push_back(Vec3{0, point.y, -point.x} * (0.48 * size.z) - Vec3{size.x / 2 + proud, 0, 0});
    }
    MeshBuilder symbols;
    symbols.addPolygon(lid);
    symbols.addPolygon(face);
    const Vec3 centre = up(-size.z / 2);
    return {
        lit(Box{size}, centre, colors::casing, layers::signs),
        lit(symbols.take(), centre, aspect == Aspect::Cross ? colors::red : colors::green, layers::signs)};
}

/// A post at the right of the lane, with its lamp over the lane and a stop line of the same colour.
Shapes trafficLightLook(Color color)
{
    constexpr double height = 5;
    constexpr double side = -Port::laneWidth / 2;
    MeshBuilder post;
    post.addBox({0.4, side - 0.1, 0}, {0.6, side + 0.1, height});
    post.addBox({0.4, side, height - 0.2}, {0.6, 0, height});
    MeshBuilder lamp;
    lamp.addBox({0, -0.5, height - 0.6}, {1, 0.5, height + 0.4});
    lamp.addBox({0, side + 0.2, 0}, {1, -side - 0.2, 0.15});
    return {lit(post.take(), {}, colors::casing, layers::port), lit(lamp.take(), {}, color, layers::port)};
}

} // namespace

Looks ledLooks()
{
    static const Looks looks = [] {
        const auto look = [](Color color) {
            return Shapes{lit(Box{{0.5, 0.5, 0.08}}, {}, color, layers::leds)};
        };
        return shared(
            {{"Red", ledColorNames[0], look(colors::red)}, {"Green", ledColorNames[1], look(colors::green)}});
    }();
    return looks;
}

Looks signLooks()
{
    static const Looks looks = shared({{"Cross", aspectNames[0], signLook(Aspect::Cross)},
                                       {"Arrow down", aspectNames[1], signLook(Aspect::Down)},
                                       {"Arrow down-left", aspectNames[2], signLook(Aspect::DownLeft)},
                                       {"Arrow down-right", aspectNames[3], signLook(Aspect::DownRight)}});
    return looks;
}

Looks trafficLightLooks()
{
    static const Looks looks = shared(
        {{"Red", false, trafficLightLook(colors::red)}, {"Green", true, trafficLightLook(colors::green)}});
    return looks;
}

} // namespace simwright::cardeck
