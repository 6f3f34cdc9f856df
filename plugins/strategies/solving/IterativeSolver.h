#pragma once

#include "strategies/solving/JointSpace.h"

namespace simwright::armlab {

/// The loop that the iterative methods share, so that they differ in their step alone: it stops at the
/// tolerance, keeps the nearest pose, and shakes a chain that has stalled.
class IterativeSolver : public Solver {
public:
    /// "max_iterations" and "escape_stalls".
    static Schema properties(qint64 mostIterations);

    IterativeSolver(const Settings& settings, RunContext& context);

    QString prepare(const Chain& chain, Aim aim) final;
    Answer solve(const Request& request) final;

protected:
    /// Called when `linkage` is of a new chain. The result is that of Solver::prepare.
    virtual QString adopt(Aim /*aim*/) { return {}; }
    /// Called before the first step, and after a shake.
    virtual void begin() {}
    /// `values` are placed, and miss by `miss`. Returns the iterations that the step cost.
    virtual qint64 improve(JointValues& values, const Miss& miss) = 0;

    Linkage& linkage() { return *linkage_; }
    const JointSpace& space() const { return *space_; }
    qint64 mostIterations() const { return mostIterations_; }

private:
    qint64 mostIterations_;
    bool escapesStalls_;
    Random random_;
    std::optional<Linkage> linkage_;
    std::optional<JointSpace> space_;
};

} // namespace simwright::armlab
