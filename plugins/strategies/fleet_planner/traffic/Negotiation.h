#pragma once

#include "Plan.h"
#include "Tuning.h"

#include <simwright/Random.h>

namespace simwright::warehouse::traffic {

/// How much a robot's wishes count.
struct Standing {
    /// Lower goes first.
    std::int64_t precedence = 0;
    /// Multiplies its regret.
    int weight = 1;
    /// Refinement may not make its path worse.
    bool hasRightOfWay = false;
};

/// Improves a plan by chains of pushes: a robot takes a better path, and those in its way must find others.
class Negotiation {
public:
    Negotiation(Plan& plan, const Random& random);

    /// Priority inheritance with backtracking. Each robot in turn takes the best path that it can clear by
    /// pushing those that come after it.
    void settleByPrecedence(std::span<const Standing> standings);
    /// Tries random chains, and keeps those that lower the weighted sum of regrets.
    void refine(std::span<const Standing> standings, int rounds, std::size_t mostTries);

private:
    struct Member {
        /// Only a chain of a lower rank may push it.
        std::uint32_t rank = 0;
        std::uint16_t pushes = 0;
        bool isInChain = false;
    };

    bool push(RobotId robot, std::uint32_t rank, int& effort);
    bool reseat(int allowance, const Path* shunned);

    Plan& plan_;
    Random random_;
    std::vector<Member> members_;
    std::vector<RobotId> order_;

    // Of the refinement under way.
    std::span<const Standing> standings_;
    std::vector<RobotId> lifted_;
    int effort_ = 0;
    std::size_t tries_ = 0;
};

} // namespace simwright::warehouse::traffic
