#pragma once

#include "Board.h"
#include "Convoy.h"
#include "Schedule.h"

#include <map>

namespace simwright::cardeck {

/// Carries out the plan, run by run.
class Loading {
public:
    /// All four outlive it.
    Loading(const Voyage& voyage, const Rules& rules, Board& board, RunContext& context);

    /// For a vehicle that left the port under an earlier plan.
    void leaveOut(VehicleId vehicle);
    /// Call it before `control`, and again after anything else has used the board.
    void takeOver(Signals& signalling);
    void control(const Situation& situation, Signals& signalling);
    /// The masses of those that have set off for each lane, from its far end.
    List<LaneId, std::vector<double>> cargo() const;
    int timeouts() const { return timeouts_; }

private:
    enum class StepState { Waiting, Called, Gone };

    struct Active {
        std::size_t run = 0;
        Convoy convoy;
        /// The place in Run::steps of the first vehicle that has not gone.
        std::size_t next = 0;
        /// What those who are called or on their way will add.
        double comingHeelDeg = 0;
        Time lastSetOff{};
        bool isOffered = false;
    };

    void startRuns(Signals& signalling);
    void noteSetOff(std::size_t step, const Situation& situation);
    void watchArrivals(Active& active, const Situation& situation);
    void callNext(Active& active, const Situation& situation, Signals& signalling);
    bool isOver(const Active& active, Time now) const;
    void endRun(const Active& active, Time now, Signals& signalling);
    void closeIdleLanes(const Situation& situation, Signals& signalling);
    HeelRange heelRange() const;
    bool keepsLevel(std::size_t step) const;

    Voyage voyage_;
    const Rules& rules_;
    Board& board_;
    RunContext& context_;
    Schedule schedule_;
    std::vector<StepState> states_;
    std::size_t firstWaiting_ = 0;
    std::vector<bool> isRunOver_;
    std::vector<Active> active_;
    /// When the last driver in each held lane has parked, at the latest.
    std::map<LaneId, Time> heldUntil_;
    /// Of the vehicles that are known to be in their lanes.
    double heelDeg_ = 0;
    int timeouts_ = 0;
};

} // namespace simwright::cardeck
