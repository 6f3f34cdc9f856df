#pragma once

#include "cardeck/site/Ways.h"

#include <span>

namespace simwright::cardeck {

/// A stretch of a route.
struct Leg {
    enum class Kind {
        /// A loading lane, up to its light.
        Queue,
        /// From a light or from nowhere, up to an entrance.
        Approach,
        /// Across open deck.
        Link,
        Lane,
        /// The last stretch, at whose end the vehicle leaves the scene.
        Away,
    };

    Kind kind = Kind::Link;
    /// Empty ashore.
    std::optional<DeckId> deck;
    /// For a lane: which, and where along it the leg joins it.
    LaneId lane{};
    double entry = 0;
    /// Along the route.
    double start = 0;

    double alongLane(double alongRoute) const { return alongRoute - start + entry; }
    double alongRoute(double alongLane) const { return alongLane - entry + start; }
};

/// Where a vehicle has driven, and as much of its way on as its driver has chosen.
class Route {
public:
    /// Adds `piece` from `leg.entry` on. It should start where the route ends.
    void append(Leg leg, const Path& piece);
    void endAt(double along);

    const Path& path() const { return path_; }
    double length() const { return path_.length(); }
    Bearing end() const { return bearingAt(path_, length()); }
    const Leg& lastLeg() const { return legs_.back(); }
    /// The leg at a place, and those after it. A leg includes its end.
    std::span<const Leg> legsFrom(double along) const;
    bool takes(LaneId lane, double from) const;

    /// A rectangle round a stretch of it, and the heights that the stretch spans.
    struct Extent {
        Footprint footprint;
        double lowest = 0;
        double highest = 0;
    };
    Extent extent(double from, double to) const;

private:
    Path path_;
    std::vector<Leg> legs_;
};

} // namespace simwright::cardeck
