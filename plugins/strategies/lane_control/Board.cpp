#include "Board.h"

namespace simwright::cardeck {

Board::Board(const Site& site, Miswiring miswiring)
    : site_(site),
      miswiring_(std::move(miswiring)),
      lanes_(site.lanes.size(), LaneShow::Closed),
      lights_(site.loadingLanes.size())
{
}

LaneId Board::wiredTo(LaneId lane) const
{
    if (!miswiring_)
        return lane;
    const auto [first, second] = *miswiring_;
    return lane == first ? second : lane == second ? first : lane;
}

void Board::show(Signals& signalling, LaneId lane, LaneShow show)
{
    if (std::exchange(lanes_[lane], show) == show)
        return;
    if (show == LaneShow::Held)
        signalling.setSign(site_.lanes[wiredTo(lane)].sign, Aspect::Cross);
    else
        signalling.setLane(wiredTo(lane), show == LaneShow::Offered);
}

void Board::setLight(Signals& signalling, LoadingLaneId lane, Light light)
{
    Light& last = lights_[lane];
    if (!light.isGreen)
        light.deck = last.deck;
    if (light.isGreen != last.isGreen || light.deck != last.deck)
        signalling.setLight(lane, light);
    last = light;
}

void Board::closeAll(Signals& signalling)
{
    for (const LaneId lane : site_.lanes.ids()) {
        lanes_[lane] = LaneShow::Closed;
        signalling.setLane(lane, false);
    }
    for (const LoadingLaneId lane : site_.loadingLanes.ids()) {
        lights_[lane] = signalling.light(lane);
        setLight(signalling, lane, {});
    }
}

void Board::moveRamps(Signals& signalling, std::span<const LaneId> lowered, std::span<const LaneId> raised)
{
    for (const LaneId ramp : lowered) {
        if (isRamp(ramp) && signalling.rampState(ramp) != RampState::Lowered)
            signalling.setRamp(ramp, true);
    }
    // One that still looks raised may be waiting to come down.
    for (const LaneId ramp : raised) {
        signalling.setRamp(ramp, false);
        lanes_[ramp] = LaneShow::Closed;
    }
}

bool Board::areRampsInPlace(const Signals& signalling, std::span<const LaneId> lowered,
                            std::span<const LaneId> raised) const
{
    const auto allAre = [&](std::span<const LaneId> lanes, RampState state) {
        return std::ranges::all_of(
            lanes, [&](LaneId lane) { return !isRamp(lane) || signalling.rampState(lane) == state; });
    };
    return allAre(lowered, RampState::Lowered) && allAre(raised, RampState::Raised);
}

} // namespace simwright::cardeck
