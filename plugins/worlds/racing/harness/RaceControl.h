#pragma once

#include "Schedule.h"
#include "Timekeeper.h"

namespace simwright::racing {

struct Engines {
    Engine* races = nullptr;
    /// Null unless there are reference robots.
    Engine* references = nullptr;
};

/// Runs a programme tick by tick: it passes readings and actions between the engine and the drivers, and
/// tells the observers. All that it is given must outlive it.
class RaceControl {
public:
    /// `drivers` are the first of the programme's cars. `sensesAll` casts the rays that no driver reads, too.
    RaceControl(const Programme& programme, std::vector<Bound<Driver>> drivers, Engines engines,
                std::vector<Observer*> observers, bool sensesAll = false);
    ~RaceControl();
    RaceControl(const RaceControl&) = delete;
    RaceControl& operator=(const RaceControl&) = delete;

    /// Starts the next heat, or drives the present one for a tick. Returns the time that this takes.
    Time beginTick();
    /// Comes at `time`, when that has passed: it hands out the readings, and may end the heat.
    void endTick(Time time);
    bool isOver() const { return !isUnderWay_ && schedule_.isOver(); }
    /// Ends the heat that is under way, if there is one.
    void stop();

    /// Replaces the next action of a driver.
    void overrule(int driver, const Action& action) { overruled_[driver] = action; }
    /// `isAtOnce` leaves the present race unfinished at the next tick.
    void setNextRace(int race, bool isAtOnce);

    const Heat& heat() const { return heat_; }
    /// In the heat's grid order. Empty between heats.
    std::span<const CarState> cars() const { return cars_; }
    /// The engine advanced in the tick that has begun.
    bool hasMoved() const { return phase_ == Phase::Driven; }
    bool isRacing(int slot) const { return timekeeper_ && timekeeper_->isRacing(slot); }

private:
    void start();
    void brief(const Start& start);
    /// True if a driver asks for a restart.
    bool gatherActions();
    void handOut(Time time);
    void conclude();
    void fail(const QString& cause);
    void abandon(Outcome outcome);
    void close(std::vector<Result> results, Outcome cause);
    /// Null for a robot.
    const Bound<Driver>* driverIn(int slot) const;

    enum class Phase { Started, Driven, Restarting, Leaving, Failed };

    const Programme& programme_;
    std::vector<Bound<Driver>> drivers_;
    Engines engines_;
    std::vector<Observer*> observers_;
    bool sensesAll_;
    Schedule schedule_;
    std::vector<std::optional<Action>> overruled_;

    Heat heat_{.number = 0};
    bool isUnderWay_ = false;
    bool isBriefed_ = false;
    bool leavesRace_ = false;
    bool isStopped_ = false;
    /// What the tick in progress has done.
    Phase phase_ = Phase::Started;
    QString failure_;
    Engine* engine_ = nullptr;
    int laps_ = 0;
    std::span<const CarState> cars_;
    std::vector<Action> actions_;
    std::optional<Timekeeper> timekeeper_;
    Time raceTime_{};
};

} // namespace simwright::racing
