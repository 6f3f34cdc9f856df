#include "strategies/solving/DampedStep.h"
#include "strategies/solving/IterativeSolver.h"
#include "strategies/solving/SolverPlugin.h"

namespace simwright::armlab {
namespace {

/// A tenth of the chain's length, which is 2 units, and a millionth of its square.
constexpr double longestError = 0.2;
constexpr double leastDamping = 4e-6;

/// Damped least squares, with a clamped error and a damping that falls with it.
class DlsSolver final : public IterativeSolver {
public:
    static Schema properties() { return IterativeSolver::properties(1000); }

    using IterativeSolver::IterativeSolver;

private:
    qint64 improve(JointValues& values, const Miss& miss) override
    {
        const Twist error = miss.error * std::min(1.0, longestError / std::sqrt(miss.cost));
        const JointValues before = values;
        // Out of reach, the plain damping swings the chain to and fro about its straight pose.
        double damping = 0.5 * error.squaredNorm() + leastDamping;
        for (int raises = 0; raises < 8; ++raises, damping *= 4) {
            dampedStep(linkage().jacobian(), error, damping, space(), values, step_);
            space().move(values, step_);
            if (linkage().place(values).cost < miss.cost)
                break;
            values = before;
            linkage().place(values);
        }
        return 1;
    }

    Eigen::VectorXd step_;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::DlsSolver>)
