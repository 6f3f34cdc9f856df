#include "Stretch.h"

#include "strategies/solving/DampedStep.h"
#include "strategies/solving/Descent.h"
#include "strategies/solving/SolverPlugin.h"
#include "strategies/solving/Swing.h"

namespace simwright::armlab {
namespace {

/// An attempt is given up after this many steps in a row that leave over `progress` of its least cost.
constexpr int patience = 2;
constexpr double progress = 0.8;
constexpr int longestAttempt = 60;
/// Starts to try for a target that is plainly out of reach: limits can hide its nearest pose from one.
constexpr int hopelessAttempts = 12;
/// Another pose replaces the one nearer the start only with less than this share of its cost.
constexpr double clearlyBetter = 1 - 1e-6;
constexpr qint64 longestDescent = 400;
/// Each of these steps asks for the clearance, which costs far more than the step.
constexpr qint64 longestClearing = 60;
constexpr int clearingAttempts = 24;
/// A chain of more joints is stretched if this many steps do not bring it to the target.
constexpr std::size_t longChain = 12;
constexpr qint64 stepsBeforeStretching = 30;
/// Iterations times joints: it keeps one search of a very long chain to about a second.
constexpr qint64 mostWork = 2000000;

/// Levenberg-Marquardt within limits. A single target gets quick attempts from one start after another. A
/// moving one gets only a careful descent from where the arm is.
class LmSolver final : public Solver {
public:
    static Schema properties()
    {
        return {
            prop::integer("max_iterations", 5000,
                          "The most iterations spent on fresh starts for one target, before it settles for "
                          "the nearest pose.")
                .within(1, 1e9),
            prop::number("max_tracking_step_deg", 15, "deg",
                         "The most that a hinge turns for a small move of the target. Near a singularity the "
                         "arm lags rather than flips.")
                .within(0.01, 360),
            prop::flag("keep_clear", false,
                       "Keep the links away from obstacles and each other, even if that misses the target."),
            prop::number("clearance_m", 0.02, "m", "The gap to keep.")
                .atLeast(0)
                .shownIf("keep_clear", {true})};
    }

    LmSolver(const Settings& settings, RunContext& context)
        : mostIterations_(settings.integer("max_iterations")),
          trackingStep_(radians(settings.number("max_tracking_step_deg"))),
          keepsClear_(settings.flag("keep_clear")),
          clearance_(settings.number("clearance_m")),
          seed_(context.random(settings.path())),
          random_(seed_)
    {
    }

    QString prepare(const Chain& chain, Aim aim) override
    {
        space_.emplace(linkage_.emplace(chain));
        canStretch_ = chain.joints.size() > longChain && whyNotOneAtATime(chain, Aim::Position).isEmpty();
        affordable_ = std::max(mostWork / (1 + std::ssize(chain.joints)), stepsBeforeStretching);
        // With fewer freedoms than equations, most of an error is nothing that a step could overshoot.
        boldDamping_ = aim == Aim::FullPose && linkage_->freedoms() < 6 ? 0.005 : 0.05;
        return {};
    }

    Answer solve(const Request& request) override
    {
        linkage_->aimAt(request);
        // The answer to a target does not depend on the targets before it.
        random_ = seed_;
        iterations_ = 0;
        JointValues values = space_->legal(request.start);
        if (values.empty())
            return {};
        const Berth berth{keepsClear_ && request.clearance ? &request.clearance : nullptr, request.root,
                          clearance_};
        if (request.isTracking) {
            track(values, berth);
        } else {
            stretchIfSlow(*space_, values);
            const bool isHit = search(values);
            if (berth.clearance)
                searchClear(values, berth, isHit ? clearingAttempts : 1);
            space_->unwind(values, request.start);
        }
        return {std::move(values), iterations_};
    }

private:
    void track(JointValues& values, const Berth& berth)
    {
        // A long move of the target earns a long move of the joints.
        const double allowed = std::max(trackingStep_, 8 * std::sqrt(linkage_->place(values).cost));
        const JointSpace near = space_->around(values, allowed);
        if (!berth.clearance)
            stretchIfSlow(near, values);
        settle(near, values, berth);
    }

    void stretchIfSlow(const JointSpace& space, JointValues& values)
    {
        if (!canStretch_)
            return;
        const Descended plain = descend(*linkage_, space, values, stepsBeforeStretching);
        iterations_ += plain.iterations;
        if (plain.isDone)
            return;
        JointValues stretched = values;
        stretch(*linkage_, space, stretched);
        const Descended after = descend(*linkage_, space, stretched, stepsBeforeStretching);
        iterations_ += after.iterations;
        if (after.cost < clearlyBetter * plain.cost)
            values = std::move(stretched);
    }

    /// A chain in line with its target has no slope to follow, so a miss is tried again slightly bent.
    Descended settle(const JointSpace& space, JointValues& values, const Berth& berth)
    {
        const qint64 budget = std::min(berth.clearance ? longestClearing : longestDescent, affordable_);
        const Descended first = descend(*linkage_, space, values, budget, berth);
        iterations_ += first.iterations;
        if (first.isDone || first.iterations == budget)
            return first;
        JointValues bent = values;
        space.nudge(bent, 0.02, random_);
        const Descended second = descend(*linkage_, space, bent, budget, berth);
        iterations_ += second.iterations;
        if (!second.isDone && second.cost >= clearlyBetter * first.cost)
            return first;
        values = std::move(bent);
        return second;
    }

    /// Leaves the nearest pose in `values`, and says whether it hits.
    bool search(JointValues& values)
    {
        const bool isHopeless = linkage_->isOutOfReach();
        double bestCost = unlimited;
        trial_ = nearest_ = values;
        const qint64 budget = std::min(mostIterations_, iterations_ + affordable_);
        for (int attempts = 0; iterations_ < budget && !(isHopeless && attempts == hopelessAttempts);
             ++attempts) {
            if (attempts > 0)
                space_->scatter(trial_, random_);
            const Miss miss = attempt(trial_);
            if (miss.isHit) {
                values = trial_;
                return true;
            }
            if (miss.cost < bestCost) {
                bestCost = miss.cost;
                nearest_ = trial_;
            }
        }
        const Descended fromStart = settle(*space_, values, {});
        if (fromStart.isDone)
            return true;
        const Descended fromNearest = settle(*space_, nearest_, {});
        if (fromNearest.isDone || fromNearest.cost < clearlyBetter * fromStart.cost)
            values = nearest_;
        return fromNearest.isDone;
    }

    /// Takes every step, uphill too: that is cheaper than checking, and a bad attempt is soon dropped.
    Miss attempt(JointValues& values)
    {
        double least = unlimited;
        for (int count = 0, idle = 0;; ++count) {
            const Miss miss = linkage_->place(values);
            idle = miss.cost < progress * least ? 0 : idle + 1;
            least = std::min(least, miss.cost);
            if (miss.isHit || idle == patience || count == longestAttempt)
                return miss;
            ++iterations_;
            dampedStep(linkage_->jacobian(), miss.error, boldDamping_ * miss.cost + 1e-12, *space_, values,
                       step_, AtLimit::Wrap);
            space_->move(values, step_, AtLimit::Wrap);
        }
    }

    /// Pushes one solution after another away from what it touches, until one is both clear and on target.
    void searchClear(JointValues& values, const Berth& berth, int attempts)
    {
        Descended best = settle(*space_, values, berth);
        JointValues other = values;
        for (int count = 1; count < attempts && !best.isDone && iterations_ < mostIterations_; ++count) {
            space_->scatter(other, random_);
            search(other);
            const Descended next = descend(*linkage_, *space_, other, longestClearing, berth);
            iterations_ += next.iterations;
            if (next.isDone || next.cost < clearlyBetter * best.cost) {
                best = next;
                values = other;
            }
        }
    }

    qint64 mostIterations_;
    double trackingStep_;
    bool keepsClear_;
    double clearance_;
    Random seed_;
    Random random_;
    std::optional<Linkage> linkage_;
    std::optional<JointSpace> space_;
    bool canStretch_ = false;
    qint64 affordable_ = 0;
    /// Over the cost, in an attempt.
    double boldDamping_ = 0;
    qint64 iterations_ = 0;
    JointValues trial_;
    JointValues nearest_;
    Eigen::VectorXd step_;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::LmSolver>)
