#include "strategies/solving/DampedStep.h"
#include "strategies/solving/IterativeSolver.h"
#include "strategies/solving/SolverPlugin.h"

namespace simwright::armlab {
namespace {

/// The pseudo-inverse is the damped inverse as the damping goes to zero. This much only keeps it finite.
constexpr double vanishing = 1e-12;
constexpr int mostHalvings = 12;

/// Steps by the Jacobian's pseudo-inverse, without the joints that press on a limit.
class JacobianSolver final : public IterativeSolver {
public:
    static Schema properties()
    {
        Schema schema = IterativeSolver::properties(2000);
        schema.push_back(prop::number("max_step_deg", 30, "deg", "The most that a joint turns in one step.")
                             .within(0.01, 180));
        return schema;
    }

    JacobianSolver(const Settings& settings, RunContext& context)
        : IterativeSolver(settings, context), longestStep_(radians(settings.number("max_step_deg")))
    {
    }

private:
    struct Trial {
        JointValues values;
        double cost = 0;
    };

    qint64 improve(JointValues& values, const Miss& miss) override
    {
        const Eigen::VectorXd slope = linkage().jacobian().transpose().lazyProduct(miss.error);
        Eigen::VectorXd step;
        dampedStep(linkage().jacobian(), miss.error, vanishing, space(), values, step);
        Trial best = downhill(values, miss.cost, step);
        // At a singularity the inverse points almost across the slope, and the transpose does better.
        if (best.cost > 0.9 * miss.cost) {
            if (Trial other = downhill(values, miss.cost, slope); other.cost < best.cost)
                best = std::move(other);
        }
        values = std::move(best.values);
        return 1;
    }

    /// Halves the step for as long as that brings the effector nearer.
    Trial downhill(const JointValues& values, double cost, Eigen::VectorXd step)
    {
        step *= std::min(1.0, longestStep_ / step.lpNorm<Eigen::Infinity>());
        Trial best{values, cost};
        for (int halvings = 0; halvings < mostHalvings && best.cost > cost / 2; ++halvings, step /= 2) {
            Trial trial{values};
            space().move(trial.values, step);
            trial.cost = linkage().place(trial.values).cost;
            if (trial.cost < best.cost)
                best = std::move(trial);
            else if (best.cost < cost)
                break;
        }
        return best;
    }

    double longestStep_;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::JacobianSolver>)
