#pragma once

#include "Merges.h"
#include "News.h"
#include "Wayfinder.h"

namespace simwright::cardeck {

/// When drivers choose, and what they choose between.
class Navigator {
public:
    Navigator(const Layout& layout, const SignalBoard& board, const Fleet& fleet, Merges& merges, News& news)
        : layout_(layout), wayfinder_(layout, board, fleet), merges_(merges), news_(news)
    {
    }

    /// For a driver who nears the end of its route. False if it has nowhere to go, or is where it wants to
    /// be.
    bool goOn(Driver& driver, Phase phase, Time now);
    /// Where the signals make the driver stop, if they do.
    std::optional<double> signalStop(const Driver& driver) const;
    /// Lets a driver whom the signals would stop look for another lane. True if it found one.
    bool dodge(Driver& driver, Time now);
    /// Notes the halts that the driver makes in the lane that its route ends in.
    void planStops(Driver& driver) const;

private:
    std::optional<Way> wayIn(Driver& driver, DeckId deck);
    bool leaveLane(Driver& driver);
    bool take(Driver& driver, std::optional<Way> way);

    const Layout& layout_;
    Wayfinder wayfinder_;
    Merges& merges_;
    News& news_;
};

} // namespace simwright::cardeck
