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

/// Scores what one robot could do in the next steps, were it alone.
class PathScorer {
public:
    /// What all robots share. `isBlocked` is by cell.
    struct Setting {
        const Roads& roads;
        const std::vector<bool>& isBlocked;
        bool turnsTakeAStep = true;
        int horizon = 0;
    };

    PathScorer(const Setting& setting, const Traveller& robot, const Aim& aim);

    /// All its paths, best first.
    void list(std::vector<Path>& paths) const;
    /// The path down its field, which is far quicker to find. Empty where only `list` can tell the best.
    std::optional<Path> descent() const;
    /// Empty if it cannot drive them. It can always stay put.
    std::optional<Path> score(const Cells& cells) const;
    /// The action that begins a path.
    Action firstAction(const Cells& cells) const;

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

    void extend(int step, Head head, Cells& cells, std::vector<Path>& paths) const;
    CellId openCellAfter(CellId cell, Heading move) const;
    Head moved(const Head& head, int step, Heading move, CellId to) const;
    void noteArrival(Head& head, int stepsDone) const;
    int finalScore(const Head& head) const;

    const Setting& setting_;
    const Aim& aim_;
    Head start_;
    bool isHeld_;
    Cost nextLeg_ = 0;
};

} // namespace simwright::warehouse::traffic
