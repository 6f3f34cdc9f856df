#pragma once

#include "Programme.h"

#include <deque>
#include <set>

namespace simwright::racing {

enum class StartKind { Reference, WarmUp, Qualifying, Race };

/// A start that is due.
struct Start {
    StartKind kind = StartKind::Race;
    /// Indexes Programme::races.
    int race = 0;
    /// In grid order. They index Programme::cars.
    std::vector<int> cars;
    /// As in Race.
    int laps = 0;
    qint64 ticks = 0;
};

/// The order of a run's starts. For each race: the references, the warm-up, qualifying, and the race itself.
class Schedule {
public:
    explicit Schedule(const Programme& programme);

    bool isOver() const { return starts_.empty() && racesBegun_ >= programme_.raceCount; }
    /// The same until `complete` or `skipRace`. Not for when it is over.
    const Start& current();
    /// `results` are in grid order.
    void complete(std::span<const Result> results);
    /// Drops all that is left of the present race.
    void skipRace() { starts_.clear(); }
    /// The race that follows the present one. The set goes on from there.
    void setNextRace(int race) { nextRace_ = race; }
    bool hasStartFor(int car) const;

private:
    void planRace();
    void orderGrids();

    const Programme& programme_;
    /// The cars that race each other.
    std::vector<int> field_;
    std::deque<Start> starts_;
    int nextRace_;
    qint64 racesBegun_ = 0;
    /// By car. Infinite without a lap.
    std::vector<double> qualifyingTimes_;
    /// Robots drive alike every time, so a race of the set needs its references once.
    std::set<int> referenced_;
};

} // namespace simwright::racing
