#pragma once

#include "Driver.h"
#include "SignalBoard.h"

namespace simwright::cardeck {

/// A way on that a driver has chosen.
struct Way {
    /// The driver's route, with the way added.
    Route route;
    /// Where the link across open deck starts and ends, along the route.
    double linkStart = 0;
    double linkEnd = 0;
    /// The door that it leaves by. Empty for a way into the lane of the route's last leg.
    std::optional<DoorId> exit;
};

/// What drivers make of the signals that they see. It knows nothing of any plan.
class Wayfinder {
public:
    enum class Side { Left, Right };

    /// What the signals in a driver's lane ask for.
    struct Order {
        /// Unless it changes lane, it stops here.
        double stopAt = 0;
        /// Set by an arrow.
        std::optional<Side> turn;
    };

    Wayfinder(const Layout& layout, const SignalBoard& board, const Fleet& fleet)
        : layout_(layout), site_(layout.site), board_(board), fleet_(fleet)
    {
    }

    /// The first red LED, cross or arrow on the route ahead that the driver obeys.
    std::optional<Order> orderAhead(const Driver& driver) const;

    /// Into the lane of the farthest green LED that is seen from `from`, a place on the driver's route.
    std::optional<Way> towardsGreen(const Driver& driver, double from, DeckId deck) const;
    /// Into the lane beside `lane`. Only a driver who strays takes one that is closed.
    std::optional<Way> beside(const Driver& driver, double from, LaneId lane, Side side,
                              bool mustBeOpen) const;
    /// From the end of the route to the nearest exit of the deck that can be reached.
    std::optional<Way> towardsExit(const Driver& driver, DeckId deck) const;
    /// From the end of the route into a through lane or onto a ramp that shows green.
    std::optional<Way> towardsOutlet(const Driver& driver, DeckId deck) const;

private:
    std::optional<Way> bestWay(const Driver& driver, double from, DeckId deck, bool mayPark) const;
    std::optional<double> entryInto(const Lane& lane, const Driver& driver, const Bearing& eye) const;
    std::optional<double> farthestGreen(const Lane& lane, double entry, const Bearing& eye) const;
    Aspect aspectAt(LaneId lane, double along) const;
    std::optional<LaneId> neighbourOf(LaneId lane, double along, Side side) const;
    std::optional<Way> wayInto(LaneId id, const Driver& driver, double from) const;
    std::optional<Way> linked(const Driver& driver, double from, DeckId deck, const WayPoint& to) const;
    bool isObeyedRed(LedId id) const;
    std::optional<Order> orderIn(const Driver& driver, const Leg& leg, double legEnd) const;

    const Layout& layout_;
    const Site& site_;
    const SignalBoard& board_;
    const Fleet& fleet_;
};

} // namespace simwright::cardeck
