#pragma once

#include "Clearances.h"

#include <armlab/kinematics/Check.h>

namespace simwright::armlab {

/// What stays put, and the ends that may reach.
struct Hierarchy {
    Root root;
    std::vector<LinkIndex> effectors;
};

/// A solver's answer, once it has been checked.
struct Solution {
    Posture posture;
    LinkIndex root = 0;
    LinkIndex effector = 0;
    Verdict verdict;
    /// Both count every end that was tried.
    qint64 iterations = 0;
    Time cpuTime{};
    std::vector<DrawingStep> steps;
};

/// As in Request.
struct Manner {
    bool isTracking = false;
    bool isDragged = false;
    bool showsSteps = false;
};

/// Puts targets to one solver, checks its answers, and chooses among the ends that could serve.
class Reacher {
public:
    Reacher(const Figure& figure, Bound<Solver> solver, double tolerance, Clearances& clearances);

    /// Empty if the solver can serve with at least one of the effectors, else its reason.
    QString setTask(const Hierarchy& hierarchy, Aim aim);
    bool canSolve() const { return !chains_.empty(); }
    Aim aim() const { return aim_; }
    bool hasChoice() const { return chains_.size() > 1; }

    /// That of the end that serves. This and all that follows need `canSolve`.
    const Chain& chain() const { return chains_[serving_]; }
    void serveWith(LinkIndex effector);

    /// With the end that serves.
    Solution solve(const Posture& start, const Pose& target, const Manner& manner);
    /// With whichever end does best. Only the one that serves can be tracking.
    Solution solveBest(const Posture& start, const Pose& target, const Manner& manner);

private:
    QString prepare(const Chain& chain);
    Solution solveWith(const Chain& chain, const Posture& start, const Pose& target, const Manner& manner);

    const Figure& figure_;
    Bound<Solver> solver_;
    double tolerance_;
    Clearances& clearances_;
    Aim aim_ = Aim::Position;
    std::vector<Chain> chains_;
    std::size_t serving_ = 0;
    const Chain* prepared_ = nullptr;
};

} // namespace simwright::armlab
