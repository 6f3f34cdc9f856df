#pragma once

#include <simwright/cardeck/Signals.h>

#include <span>
#include <utility>

namespace simwright::cardeck {

enum class LaneShow {
    Closed,
    /// Green LEDs behind a cross: those in the lane drive on, and nobody else chooses it.
    Held,
    Offered,
};

/// The controller's way to the signals. It passes on only what differs from its own last order, so what a
/// user sets in between stays until then.
class Board {
public:
    using Miswiring = std::optional<std::pair<LaneId, LaneId>>;

    Board(const Site& site, Miswiring miswiring);

    void show(Signals& signalling, LaneId lane, LaneShow show);
    void setLight(Signals& signalling, LoadingLaneId lane, Light light);
    /// Closes every lane and turns every light red, whoever set them.
    void closeAll(Signals& signalling);
    void moveRamps(Signals& signalling, std::span<const LaneId> lowered, std::span<const LaneId> raised);
    /// Lanes that are not ramps count as in place.
    bool areRampsInPlace(const Signals& signalling, std::span<const LaneId> lowered,
                         std::span<const LaneId> raised) const;

    LaneShow shown(LaneId lane) const { return lanes_[lane]; }

private:
    LaneId wiredTo(LaneId lane) const;
    bool isRamp(LaneId lane) const { return site_.lanes[lane].use == LaneUse::Ramp; }

    const Site& site_;
    Miswiring miswiring_;
    List<LaneId, LaneShow> lanes_;
    List<LoadingLaneId, Light> lights_;
};

} // namespace simwright::cardeck
