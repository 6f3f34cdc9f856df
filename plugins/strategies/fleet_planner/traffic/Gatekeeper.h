#pragma once

#include "Roads.h"

#include <simwright/warehouse/Planner.h>

namespace simwright::warehouse::traffic {

/// Lets only so many robots into each pocket as can pass each other there. The rest wait outside, in turn.
class Gatekeeper {
public:
    Gatekeeper(const Roads& roads, const MoveRules& rules, std::size_t robots);

    /// The robots, with no goal for each that must wait. Call it once a step.
    std::span<const Traveller> admit(std::span<const Traveller> robots);

private:
    struct Gate {
        CellId mouth = CellId::None;
        int capacity = 1;
        int users = 0;
    };

    struct Ticket {
        CellId goal = CellId::None;
        /// 0 until the robot has come near the gate.
        std::size_t drawnIn = 0;
        bool isAdmitted = false;
    };

    Gate* gateOf(CellId cell);
    bool isNear(CellId cell, const Gate& gate) const;

    const Grid& grid_;
    std::vector<Gate> gates_;
    /// By cell: an index of `gates_`, or -1.
    std::vector<int> gateIndices_;
    std::vector<Ticket> tickets_;
    std::vector<Traveller> robots_;
    std::size_t step_ = 0;
};

} // namespace simwright::warehouse::traffic
