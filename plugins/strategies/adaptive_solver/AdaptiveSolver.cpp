#include "strategies/solving/DampedStep.h"
#include "strategies/solving/IterativeSolver.h"
#include "strategies/solving/SolverPlugin.h"

namespace simwright::armlab {
namespace {

constexpr double probeSize = 1e-6;
/// The estimate is learnt afresh after this many moves in a row that bring the effector no nearer.
constexpr int mostFailures = 3;

/// A controller that knows nothing of the chain's geometry. It sees only where the effector went after each
/// move, and keeps an estimate of that map by Broyden's update. Every move is an iteration, probes included.
class AdaptiveSolver final : public IterativeSolver {
public:
    static Schema properties() { return IterativeSolver::properties(2000); }

    using IterativeSolver::IterativeSolver;

private:
    QString adopt(Aim /*aim*/) override
    {
        failures_ = mostFailures;
        if (2 * linkage().freedoms() <= mostIterations())
            return {};
        return QStringLiteral(
                   "it must try each of %1 freedoms in turn, which needs max_iterations of %2 or more")
            .arg(linkage().freedoms())
            .arg(2 * linkage().freedoms());
    }

    void begin() override { caution_ = 1; }

    qint64 improve(JointValues& values, const Miss& miss) override
    {
        if (failures_ >= mostFailures) {
            probe(values, miss);
            return linkage().freedoms();
        }
        Jacobian unlocked = estimate_;
        Eigen::VectorXd step;
        dampedStep(unlocked, miss.error, caution_ * miss.cost + 1e-12, space(), values, step);
        JointValues moved = values;
        space().move(moved, step);
        step = space().stepBetween(values, moved);
        const Miss after = linkage().place(moved);
        if (step.squaredNorm() > 1e-24) {
            const Twist surprise = miss.error - after.error - estimate_.lazyProduct(step);
            estimate_ += surprise.lazyProduct(step.transpose()) / step.squaredNorm();
        }
        const bool hasGained = after.cost < miss.cost;
        if (hasGained)
            values = std::move(moved);
        caution_ = hasGained ? std::max(caution_ / 2, 0.5) : caution_ * 2;
        failures_ = after.cost < 0.99 * miss.cost ? 0 : failures_ + 1;
        return 1;
    }

    /// Moves each freedom a little, away from its limit if it is on one.
    void probe(const JointValues& values, const Miss& miss)
    {
        const Eigen::Index count = linkage().freedoms();
        estimate_.setZero(6, count);
        for (Eigen::Index i = 0; i < count; ++i) {
            for (const double size : {probeSize, -probeSize}) {
                JointValues moved = values;
                space().move(moved, size * Eigen::VectorXd::Unit(count, i));
                if (space().stepBetween(values, moved)[i] / size > 0.999) {
                    estimate_.col(i) = (miss.error - linkage().place(moved).error) / size;
                    break;
                }
            }
        }
        failures_ = 0;
    }

    /// Kept from one target to the next.
    Jacobian estimate_;
    int failures_ = mostFailures;
    double caution_ = 1;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::AdaptiveSolver>)
