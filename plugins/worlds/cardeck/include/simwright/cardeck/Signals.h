#pragma once

#include <simwright/cardeck/Site.h>

namespace simwright::cardeck {

enum class Phase { Loading, Unloading };
enum class LedColor { Red, Green };
enum class Aspect { Cross, Down, DownLeft, DownRight };
enum class RampState { Raised, Moving, Lowered };

/// The names in commands and scenarios, in the order of the enums.
inline const QStringList ledColorNames{"red", "green"};
inline const QStringList aspectNames{"cross", "down", "down_left", "down_right"};

struct Light {
    bool isGreen = false;
    /// The deck whose door the released drivers head for.
    DeckId deck{};
};

/// All that the ship and the port show to drivers. A setter throws std::invalid_argument, with the cause,
/// for what cannot be done.
class Signals {
public:
    virtual ~Signals() = default;

    virtual bool isOpen(LaneId lane) const = 0;
    /// What it shows: red while a vehicle is detected standing under it, whatever it was set to.
    virtual LedColor color(LedId led) const = 0;
    virtual Aspect aspect(SignId sign) const = 0;
    virtual RampState rampState(LaneId ramp) const = 0;
    virtual Light light(LoadingLaneId lane) const = 0;

    /// Turns all its LEDs green and its sign to the arrow down, or to red and the cross.
    /// While unloading, the drivers in an open lane drive off.
    virtual void setLane(LaneId lane, bool isOpen) = 0;
    virtual void setLed(LedId led, LedColor color) = 0;
    virtual void setSign(SignId sign, Aspect aspect) = 0;
    /// Lowers a ramp and opens its lane, or closes and raises it. It waits for whoever is on it or under it.
    virtual void setRamp(LaneId ramp, bool isOpen) = 0;
    virtual void setLight(LoadingLaneId lane, Light light) = 0;
};

} // namespace simwright::cardeck
