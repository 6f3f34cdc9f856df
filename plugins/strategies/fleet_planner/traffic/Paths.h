#pragma once

#include "Field.h"

#include <simwright/warehouse/Planner.h>

namespace simwright::warehouse::traffic {

constexpr int longestHorizon = 7;

/// A robot's cell after each of the next steps. Turns are not listed: they fill its waits.
using Cells = std::array<CellId, longestHorizon>;

struct Path {
    Cells cells{};
    /// Lower is better. One step is `stepScore`.
    int score = 0;
};

/// A score is finer than a cost, to break ties in favour of few and early moves.
constexpr int scorePerCost = 16;
constexpr int stepScore = stepCost * scorePerCost;

/// Where a robot is going.
struct Aim {
    enum class Arrival {
        /// It wants to end on the goal.
        Rest,
        /// It will have to stand there for a while.
        Stop,
        /// It need only touch the goal.
        Pass,
    };

    CellId goal = CellId::None;
    /// Null: it may stand anywhere.
    const Field* field = nullptr;
    /// For the way on from a goal that it passes, if that is known.
    const Field* nextField = nullptr;
    Arrival arrival = Arrival::Rest;
};

/// Lists what a robot could do in the next steps, were it alone.
class PathLister {
public:
    PathLister(const Roads& roads, const MoveRules& rules, int horizon);

    /// Appends them, best first. Staying put is always among them. `isBlocked` is by cell.
    void list(const Traveller& robot, const Aim& aim, const std::vector<bool>& isBlocked,
              std::vector<Path>& paths);
    /// Call it a little before `list`: in a large fleet, waiting for memory takes most of the time.
    void prepare(const Traveller& robot, const Aim& aim) const;
    /// The action that begins a path.
    Action firstAction(const Traveller& robot, const Aim& aim, const Cells& cells) const;

private:
    struct Head {
        CellId cell = CellId::None;
        Spot spot;
        Heading heading = Heading::East;
        /// Since the last move.
        int waits = 0;
        int score = 0;
        bool hasArrived = false;
    };

    void extend(int step, Head head);
    Head moved(const Head& head, int step, Heading move, CellId to) const;
    Cost costToGo(const Head& head) const;

    const Roads& roads_;
    bool turnsTakeAStep_;
    int horizon_;

    // Of the call under way.
    Aim aim_;
    const std::vector<bool>* isBlocked_ = nullptr;
    std::vector<Path> found_;
    std::vector<std::int64_t> keys_;
    Cells cells_{};
    Cost nextLeg_ = 0;
};

} // namespace simwright::warehouse::traffic
