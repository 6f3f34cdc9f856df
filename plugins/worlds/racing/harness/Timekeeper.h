#pragma once

#include "Programme.h"
#include "racing/engine/Observer.h"

namespace simwright::racing {

/// Follows the cars of one start by their sensors: it counts laps and ticks, decides who is out, and ranks.
class Timekeeper {
public:
    /// `cars` has the first readings. One of `laps` and `ticks` is 0.
    Timekeeper(std::span<const CarState> cars, int laps, qint64 ticks, const EarlyStop& earlyStop);

    /// Takes the readings after a tick. Returns the cars that are out from now on.
    std::span<const int> follow(std::span<const CarState> cars);
    /// Valid until the next `follow`, which is the first to show a car that went out as not running.
    std::span<const Progress> progress() const { return progress_; }
    bool isRacing(int car) const { return watches_[car].isRacing; }
    bool isOver() const { return racing_ == 0; }

    /// The results in grid order, with `outcome` for all who were still racing or were never seen.
    std::vector<Result> close(Outcome outcome, std::span<const OfficialResult> official = {}) const;

private:
    struct Watch {
        bool isObserved = true;
        bool isRacing = true;
        double curLapTime = 0;
        double lastLapTime = 0;
        double lapsTime = 0;
        double startFuel = 0;
        /// Where it started, so that distances from different slots compare.
        double startStation = 0;
        double checkedDistance = 0;
    };

    void note(const CarState& car, Watch& watch, Result& result) const;
    std::optional<Outcome> verdict(const CarState& car, Watch& watch, const Result& result) const;
    void adopt(std::span<const OfficialResult> official, std::vector<Result>& results) const;
    void rank(std::vector<Result>& results) const;

    int laps_;
    qint64 ticks_;
    EarlyStop earlyStop_;
    std::vector<Watch> watches_;
    std::vector<Progress> progress_;
    std::vector<int> leavers_;
    int racing_ = 0;
};

} // namespace simwright::racing
