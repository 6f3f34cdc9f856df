#include "strategies/solving/DampedStep.h"
#include "strategies/solving/IterativeSolver.h"
#include "strategies/solving/SolverPlugin.h"

namespace simwright::armlab {
namespace {

constexpr double firstRadius = 1;

/// Root finding by Powell's dogleg in a trust region, as in fsolve, from the last solution. The equations are
/// the product of the chain's link transforms, which is what a Denavit-Hartenberg table spells out.
class DhSolver final : public IterativeSolver {
public:
    static Schema properties() { return IterativeSolver::properties(1000); }

    using IterativeSolver::IterativeSolver;

private:
    void begin() override { radius_ = firstRadius; }

    qint64 improve(JointValues& values, const Miss& miss) override
    {
        Jacobian& rates = linkage().jacobian();
        // Which joints are locked is decided by the slope, so that a short enough step always gains.
        space().lock(rates, values, rates.transpose().lazyProduct(miss.error), AtLimit::Stop);
        const Eigen::VectorXd step = dogleg(rates, miss.error, values);
        const double promised = miss.cost - (miss.error - rates.lazyProduct(step)).squaredNorm();

        JointValues trial = values;
        space().move(trial, step);
        const double gain = miss.cost - linkage().place(trial).cost;
        if (gain > 0)
            values = std::move(trial);
        if (gain <= 0.25 * promised)
            radius_ = step.norm() / 4;
        else if (gain > 0.75 * promised)
            radius_ = std::min(std::max(radius_, 2 * step.norm()), pi);
        return 1;
    }

    /// Down the slope to its lowest point, then on towards Newton's step, as far as the radius allows.
    Eigen::VectorXd dogleg(Jacobian rates, const Twist& error, const JointValues& values) const
    {
        Eigen::VectorXd cauchy = rates.transpose().lazyProduct(error);
        const double curvature = rates.lazyProduct(cauchy).squaredNorm();
        if (curvature == 0)
            return cauchy;
        cauchy *= cauchy.squaredNorm() / curvature;
        if (cauchy.norm() >= radius_)
            return cauchy * (radius_ / cauchy.norm());
        Eigen::VectorXd newton;
        dampedStep(rates, error, 1e-12, space(), values, newton);
        if (newton.norm() <= radius_)
            return newton;
        const Eigen::VectorXd leg = (newton - cauchy).normalized();
        const double behind = cauchy.dot(leg);
        return cauchy +
               leg * (std::sqrt(behind * behind + radius_ * radius_ - cauchy.squaredNorm()) - behind);
    }

    double radius_ = firstRadius;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::DhSolver>)
