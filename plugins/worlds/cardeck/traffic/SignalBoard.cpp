#include "SignalBoard.h"

#include <stdexcept>

namespace simwright::cardeck {

SignalBoard::SignalBoard(const Layout& layout)
    : layout_(layout),
      open_(layout.first.open),
      leds_(layout.first.leds),
      occupied_(leds_.size()),
      signs_(layout.first.signs),
      lights_(layout.first.lights)
{
    for (const bool isOpen : open_)
        ramps_.add({isOpen, isOpen ? 1.0 : 0.0});
}

LedColor SignalBoard::setting(LedId led) const
{
    const LaneId lane = layout_.site.leds[led].lane;
    const bool isUnsafe =
        layout_.site.lanes[lane].use == LaneUse::Ramp && rampState(lane) != RampState::Lowered;
    return isUnsafe ? LedColor::Red : leds_[led];
}

LedColor SignalBoard::color(LedId led) const
{
    return occupied_[led] ? LedColor::Red : setting(led);
}

RampState SignalBoard::rampState(LaneId ramp) const
{
    requireRamp(ramp);
    if (wantsToMove(ramp))
        return RampState::Moving;
    return isMeantToBeLowered(ramp) ? RampState::Lowered : RampState::Raised;
}

void SignalBoard::requireRamp(LaneId lane) const
{
    if (layout_.site.lanes[lane].use != LaneUse::Ramp)
        throw std::invalid_argument("'" + layout_.site.lanes[lane].id.toStdString() +
                                    "' is a lane, not a ramp");
}

void SignalBoard::setLane(LaneId lane, bool isOpen)
{
    change(open_[lane], isOpen);
    for (const LedId led : layout_.site.lanes[lane].leds)
        setLed(led, isOpen ? LedColor::Green : LedColor::Red);
    setSign(layout_.site.lanes[lane].sign, isOpen ? Aspect::Down : Aspect::Cross);
}

void SignalBoard::setLed(LedId led, LedColor color)
{
    change(leds_[led], color);
}

void SignalBoard::setSign(SignId sign, Aspect aspect)
{
    change(signs_[sign], aspect);
}

void SignalBoard::setRamp(LaneId ramp, bool isOpen)
{
    requireRamp(ramp);
    change(ramps_[ramp].isWanted, isOpen);
    setLane(ramp, isOpen);
}

void SignalBoard::setLight(LoadingLaneId lane, Light light)
{
    if (static_cast<std::size_t>(light.deck) >= layout_.site.decks.size())
        throw std::invalid_argument("a light names a deck that does not exist");
    change(lights_[lane].isGreen, light.isGreen);
    change(lights_[lane].deck, light.deck);
}

void SignalBoard::closeAll()
{
    for (const LaneId lane : open_.ids()) {
        if (layout_.site.lanes[lane].use == LaneUse::Parking)
            setLane(lane, false);
    }
    for (Light& light : lights_)
        change(light.isGreen, false);
}

void SignalBoard::setOccupied(LedId led, bool isOccupied)
{
    change(occupied_[led], isOccupied);
}

void SignalBoard::moveRamp(LaneId ramp, Time length)
{
    const double share = toSeconds(length) / std::max(toSeconds(layout_.rampTravel[ramp]), 1e-3);
    Ramp& moved = ramps_[ramp];
    moved.lowering = std::clamp(moved.lowering + (moved.isWanted ? share : -share), 0.0, 1.0);
    revision_ += wantsToMove(ramp) ? 0 : 1;
}

} // namespace simwright::cardeck
