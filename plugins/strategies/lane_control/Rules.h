#pragma once

#include <simwright/cardeck/Controller.h>

namespace simwright::cardeck {

/// The controller's settings, which loading and unloading share.
struct Rules {
    double maxHeelDeg = 0;
    /// From a light to the start of the first lane on board, in metres.
    double approach = 0;
    double slowestSpeed = 0;
    Time longestStop{};
    Time setOffInterval{};

    /// Nobody takes longer than this to drive so far.
    Time timeFor(double metres) const { return fromSeconds(metres / slowestSpeed) + longestStop; }
};

/// The heel that a mass adds when it parks in a lane.
inline double heelOf(const Site& site, LaneId lane, double massKg)
{
    const Path& path = site.lanes[lane].path;
    return site.ship ? site.ship->heelDeg(massKg * site.ship->offsetOf(path.pointAt(path.length() / 2))) : 0;
}

inline std::ptrdiff_t tracksIn(const Picture& picture, LaneId lane)
{
    return std::ranges::count(picture.tracks, lane, &Track::lane);
}

} // namespace simwright::cardeck
