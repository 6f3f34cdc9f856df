#include "strategies/solving/IterativeSolver.h"
#include "strategies/solving/SolverPlugin.h"

namespace simwright::armlab {
namespace {

constexpr double rateGrowth = 1.1;
constexpr double rateCut = 0.5;
constexpr double longestUpdate = 0.3;

/// A network with a layer for each joint, whose weights are the joint values, trained on the one target.
/// Backpropagating the squared error through those layers gives J^T error. One iteration is one epoch.
class NeuralSolver final : public IterativeSolver {
public:
    static Schema properties()
    {
        Schema schema = IterativeSolver::properties(20000);
        schema.push_back(
            prop::number("learning_rate", 0.1, "",
                         "The first rate. It grows while the error falls, and is cut when it rises.")
                .within(1e-9, 10));
        schema.push_back(
            prop::number("momentum", 0.8, "", "The share of an update that carries over to the next.")
                .within(0, 0.99));
        return schema;
    }

    NeuralSolver(const Settings& settings, RunContext& context)
        : IterativeSolver(settings, context),
          firstRate_(settings.number("learning_rate")),
          momentum_(settings.number("momentum"))
    {
    }

private:
    void begin() override
    {
        rate_ = firstRate_;
        update_.setZero(linkage().freedoms());
    }

    qint64 improve(JointValues& weights, const Miss& miss) override
    {
        update_ = momentum_ * update_ + rate_ * linkage().jacobian().transpose().lazyProduct(miss.error);
        update_ *= std::min(1.0, longestUpdate / update_.lpNorm<Eigen::Infinity>());
        JointValues trained = weights;
        space().move(trained, update_);
        if (linkage().place(trained).cost < miss.cost) {
            update_ = space().stepBetween(weights, trained);
            weights = std::move(trained);
            rate_ = std::min(rate_ * rateGrowth, 1e6);
        } else {
            update_.setZero();
            rate_ *= rateCut;
        }
        return 1;
    }

    double firstRate_;
    double momentum_;
    double rate_ = 0;
    Eigen::VectorXd update_;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::NeuralSolver>)
