#pragma once

#include "Arrivals.h"
#include "Navigator.h"
#include "Structure.h"
#include "Walkers.h"

namespace simwright::cardeck {

/// Everything that moves: vehicles, people and ramps.
class Traffic {
public:
    /// `layout` and `board` outlive it. Throws InputError.
    Traffic(const Settings& world, const Layout& layout, SignalBoard& board);

    void add(std::vector<Journey> journeys);
    /// Brings in the vehicles that are due.
    void admit(Time now);
    void step(Time now, Time length);
    /// What has happened since the last call.
    News takeNews() { return std::exchange(news_, {}); }

    Phase phase() const { return phase_; }
    void setPhase(Phase phase) { phase_ = phase; }
    void scaleSpeeds(double factor);
    /// Call it when the layout has turned round, which needs every vehicle to be in a queue or out of sight.
    void requeue();

    bool expectsMore() const { return arrivals_.expectsMore(); }
    const CheckInList& vehicles() const { return vehicles_; }
    const List<VehicleId, VehicleState>& states() const { return fleet_.states; }
    const Journey& journey(VehicleId id) const { return fleet_.drivers[id].journey; }
    /// Of the middle of a section, on the floor.
    Pose poseOf(VehicleId id, std::size_t section) const;
    const std::vector<Walker>& walkers() const { return walkers_; }

private:
    /// While unloading, those in an open lane set off one at a time, as at a light.
    bool wakes(Driver& driver, Time now);
    void drive(Driver& driver, Time now, Time length);
    Limit obstacleLimit(const Driver& driver, double reach) const;
    Limit signalLimit(Driver& driver, Time now);
    void noteCollision(const Driver& driver, const Limit& obstacle);
    void stand(Driver& driver, Time now);
    void place(Driver& driver);
    void remove(Driver& driver);

    const Layout& layout_;
    SignalBoard& board_;
    Time releaseInterval_;
    List<LaneId, Time> nextDepartures_;
    Phase phase_ = Phase::Loading;
    CheckInList vehicles_;
    Fleet fleet_;
    /// In the order in which they came, which mostly puts a leader before its follower.
    std::vector<VehicleId> present_;
    News news_;
    Merges merges_;
    Structure structure_;
    Arrivals arrivals_;
    Navigator navigator_;
    std::vector<Walker> walkers_;
};

} // namespace simwright::cardeck
