#include "PortPlan.h"

#include "Ways.h"

namespace simwright::cardeck {
namespace {

// A road to an upper door swings aside, climbs, and swings back above the lower one.
constexpr double partingLength = 24;
constexpr double climbLength = 56;
constexpr double returnLength = 26;
constexpr double doorwayLength = 8;
constexpr double roadSpacing = 7;

/// From the foot of its climb to the door. `inward` points at the ship.
Path roadTo(const Door& door, const Vec3& inward, double quayZ, double sideY)
{
    const Vec3 doorway = door.position - inward * doorwayLength;
    Vec3 top = doorway - inward * returnLength;
    top.y = sideY;
    Vec3 foot = top - inward * climbLength;
    foot.z = quayZ;
    Path road({foot});
    const Path swing = curveBetween({top, inward}, {door.position, inward}, 0, doorwayLength);
    for (const Vec3& point : swing.points())
        road.append(point);
    return road;
}

} // namespace

Port planPort(const Site& site, const Ship& ship, double queueLength)
{
    Port port;
    port.quayZ = site.decks.empty() ? 0 : site.decks.front().floorZ;
    const bool isBow = site.loadingEnd == ShipEnd::Bow;
    const Vec3 travel{isBow ? -1.0 : 1.0, 0, 0};
    const double centreY = -ship.beam / 2;
    const double approach = partingLength + climbLength + returnLength + doorwayLength;
    const Vec3 throat = Vec3{isBow ? ship.length : 0, centreY, port.quayZ} - travel * approach;

    for (const Door& door : site.doors) {
        const auto isLower = [&](const Door& other) {
            return other.isEntrance == door.isEntrance && other.position.z < door.position.z;
        };
        const double sideY =
            door.position.y - roadSpacing * static_cast<double>(std::ranges::count_if(site.doors, isLower));
        const Path climb = roadTo(door, door.isEntrance ? travel : -travel, port.quayZ, sideY);
        Path road = door.isEntrance ? curveBetween({throat, travel}, {climb.points().front(), travel})
                                    : climb.reversed();
        for (std::size_t i = 0; door.isEntrance && i < climb.points().size(); ++i)
            road.append(climb.points()[i]);
        port.roads.add(std::move(road));
    }

    const double width = Port::laneWidth * static_cast<double>(site.loadingLanes.size());
    const double mergeLength = std::max(25.0, 0.95 * width);
    for (std::size_t i = 0; i < site.loadingLanes.size(); ++i) {
        Vec3 light = throat - travel * mergeLength;
        light.y += width / 2 - Port::laneWidth * (static_cast<double>(i) + 0.5);
        port.queues.add(Path({light - travel * queueLength, light}));
        port.merges.add(curveBetween({light, travel}, {throat, travel}, mergeLength / 5, 0));
    }
    return port;
}

} // namespace simwright::cardeck
