// CPU time of a coverage map of a large deck.
#include "core/coverage/Coverage.h"

#include <cstdio>
#include <ctime>

using namespace simwright;
using namespace simwright::coverage;

namespace {

/// 212 x 30 m under a ceiling, with 100 pillars, and 1,200 sensors that look down from 2.4 m.
Layout deck(const Beam& beam)
{
    Layout layout;
    for (const double z : {-0.1, 2.6})
        layout.bodies.push_back({.geometry = Box{{212, 30, 0.2}}, .pose = {{106, 15, z}, {}}});
    for (int along = 0; along < 50; ++along) {
        for (const double y : {10.0, 20.0})
            layout.bodies.push_back(
                {.geometry = Box{{0.4, 0.4, 2.5}}, .pose = {{6.0 + 4 * along, y, 1.25}, {}}});
    }
    for (int lane = 0; lane < 20; ++lane) {
        for (int along = 0; along < 60; ++along) {
            const Pose pose{{10 + 3.2 * along, 0.75 + 1.5 * lane, 2.4}, Quat::lookingAlong({0, 0, -1})};
            layout.viewers.push_back({.pose = pose, .fieldOfView = {beamShape(beam)}, .nearestEcho = 2.4});
        }
    }
    return layout;
}

void measure(const char* name, const Layout& layout)
{
    constexpr int repeats = 5;
    const std::clock_t start = std::clock();
    Map map;
    for (int repeat = 0; repeat < repeats; ++repeat)
        map = mapOf(layout, {});
    std::printf("  %-20s %5.0f ms for %zu cells, of which %.0f square metres are seen\n", name,
                1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / repeats,
                map.cells.size(), map.area(Cover::SeenOnce) + map.area(Cover::Overlap));
}

} // namespace

int main()
{
    std::printf("Coverage of 212 x 30 m by 1,200 sensors, in CPU time\n");
    measure("Beams of 0.6 m", deck({.maxRange = 7.65, .radius = 0.3}));
    measure("Cones of 30 degrees", deck({.maxRange = 7.65, .halfAngle = radians(15)}));
}
