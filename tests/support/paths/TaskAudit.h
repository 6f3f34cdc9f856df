#pragma once

#include "tests/support/paths/PathChecker.h"

#include <deque>
#include <set>

namespace simwright::testing {

/// Follows the robots through their tasks, and holds the table of finished tasks to what it sees.
///
/// Under the pool rule the table says who did what, and each claim must be borne out: the task was in the
/// pool, and the robot went through its stops, one a step, after its last task. Under the 2023 rules the
/// paths alone decide, and the table must agree exactly.
class TaskAudit {
public:
    TaskAudit(const PathProblem& problem, const QString& tasksFile, PathVerdict& verdict);

    /// From step 1 on.
    void addStep(int step, const std::vector<int>& cells);
    void finish();

private:
    struct Claim {
        int step = 0;
        int robot = 0;
        int task = 0;

        auto operator<=>(const Claim&) const = default;
    };

    struct Job {
        int task = 0;
        std::size_t entry = 0;
        /// Pool: the step in which it is claimed to end.
        int claimedStep = 0;
        std::size_t stopsDone = 0;
    };

    void deal();
    void followClaim(int step, int robot, int cell, std::size_t revealed);
    void followQueue(int step, int robot, int cell);
    void settle(const Claim& claim);

    const PathProblem& problem_;
    PathVerdict& verdict_;
    /// Those that nothing has borne out yet.
    std::set<Claim> claims_;
    /// By robot.
    std::vector<std::deque<Job>> jobs_;
    std::vector<std::size_t> dealtTo_;
    int dealt_ = 0;
};

} // namespace simwright::testing
