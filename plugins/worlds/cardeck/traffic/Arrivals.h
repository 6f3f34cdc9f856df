#pragma once

#include "Driver.h"
#include "News.h"
#include "SignalBoard.h"

#include <deque>

namespace simwright::cardeck {

/// Brings vehicles into the scene, and runs the port's queues and lights.
class Arrivals {
public:
    Arrivals(const Layout& layout, const SignalBoard& board, Fleet& fleet, Time releaseInterval);

    /// Takes on the drivers that were added to the fleet since the last call.
    void expectNewDrivers();
    /// Gives those that are due a route and a place on it, and returns them.
    std::vector<VehicleId> admit(Time now, News& news);
    void release(Time now, News& news);
    /// Puts the queues where the layout now has them, and returns their vehicles.
    std::vector<VehicleId> requeue();

    bool expectsMore() const { return !expected_.empty(); }

private:
    struct Queue {
        std::deque<VehicleId> waiting;
        std::optional<VehicleId> last;
        Time nextRelease{};
        bool hasRefused = false;
    };

    void enqueue(Driver& driver, LoadingLaneId lane);
    /// A vehicle that has no room before its lane appears inside it.
    bool isWalledOff(const Volume& room, DeckId deck) const;
    bool driveIn(Driver& driver, Time now, std::vector<Volume>& taken);
    std::optional<DoorId> entranceFor(DeckId deck) const;
    void releaseFrom(LoadingLaneId lane, Time now, News& news);

    const Layout& layout_;
    const SignalBoard& board_;
    Fleet& fleet_;
    Time releaseInterval_;
    std::size_t known_ = 0;
    /// In order of check-in.
    std::deque<VehicleId> expected_;
    List<LoadingLaneId, Queue> queues_;
};

} // namespace simwright::cardeck
