#pragma once

#include <simwright/cardeck/Controller.h>

namespace simwright::cardeck {

/// The controller's settings, which loading and unloading share.
struct Rules {
    /// Drivers behind a slow one follow this far apart, at most.
    static constexpr Time headway = std::chrono::seconds(5);

    double maxHeelDeg = 0;
    /// From a light to the start of the first lane on board, in metres.
    double approach = 0;
    double slowestSpeed = 0;
    Time longestStop{};

    /// Nobody takes longer than this to drive so far.
    Time timeFor(double metres) const { return fromSeconds(metres / slowestSpeed) + longestStop; }
};

/// Where the heel can get to, whichever of the vehicles under way moves first.
struct HeelRange {
    double low = 0;
    double high = 0;

    void widen(double change) { (change < 0 ? low : high) += change; }
    bool allows(double change, double limit) const
    {
        return change == 0 || (change < 0 ? low + change >= -limit : high + change <= limit);
    }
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
