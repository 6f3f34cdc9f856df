#pragma once

#include "racing/engine/Engine.h"

namespace simwright::racing {

/// One start: a warm-up, a qualifying run or a race.
struct Heat {
    RaceSetup setup;
    /// Counts the starts of this run, from 1.
    int number = 1;
    /// Its place in the race set, from 0.
    int race = 0;
    /// False for a warm-up, for qualifying, and for a reference robot's run, whose stage is Race.
    bool isScored = true;
    /// For each car of the grid, its place among all the cars of the run, which never changes.
    std::vector<int> carNumbers;
};

/// A car of the grid, as the harness has followed it so far.
struct Progress {
    /// `position` is live, and `lapTimes` grows in the tick in which the line is crossed.
    Result result;
    /// It raced in this tick. That includes the tick in which it finished.
    bool isRunning = true;
};

struct Moment {
    /// The run's clock, for RunContext::publish.
    Time time{};
    /// Seconds from the start signal.
    double raceTime = 0;
    /// All in grid order. `actions` are those that led here.
    std::span<const CarState> cars;
    std::span<const Action> actions;
    std::span<const Progress> progress;
};

/// Follows the races of a run. Each costs a call a tick, so make none for what is switched off.
class Observer {
public:
    virtual ~Observer() = default;

    /// The heat stays valid until `endHeat` returns.
    virtual void beginHeat(const Heat& /*heat*/) {}
    /// Comes for the first readings, and after each tick.
    virtual void follow(const Moment& /*moment*/) {}
    /// Comes before `endHeat` if the engine failed. There may have been no `follow`.
    virtual void heatFailed(const Heat& /*heat*/, const QString& /*cause*/) {}
    /// In grid order.
    virtual void endHeat(const Heat& /*heat*/, std::span<const Result> /*results*/) {}
    /// As in World.
    virtual Shapes draw() const { return {}; }
    virtual void finish() {}
};

} // namespace simwright::racing
