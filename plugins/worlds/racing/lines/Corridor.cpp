#include "racing/lines/Corridor.h"

#include <Eigen/SparseCholesky>

#include <algorithm>
#include <array>

// A primal-dual interior-point method with Gauss-Newton steps. A gate's cost involves only its two
// neighbours, so each step solves one cyclic band system, in time linear in the number of gates.
namespace simwright::racing {
namespace {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::SparseMatrix<double>;

/// A closed gate still needs an inside.
constexpr double leastOpening = 1e-3;
/// It stops when no line can be cheaper by more than about this share.
constexpr double tolerance = 1e-5;
constexpr int mostStepsPerWeight = 12;
constexpr double shareToBound = 0.99;

struct Edge {
    Eigen::Vector2d along;
    Eigen::Vector2d across;
    double length = 0;
};

class Solver {
public:
    Solver(std::span<const Gate> gates, const LineCost& cost)
        : gates_(gates),
          cost_(cost),
          count_(std::ssize(gates)),
          edges_(gates.size()),
          low_(count_),
          high_(count_),
          hessian_(count_, count_)
    {
        std::vector<Eigen::Triplet<double>> pattern;
        for (Eigen::Index i = 0; i < count_; ++i) {
            const double middle = (gates[i].low + gates[i].high) / 2;
            low_[i] = std::min(gates[i].low, middle - leastOpening);
            high_[i] = std::max(gates[i].high, middle + leastOpening);
            for (const Eigen::Index other : {i, wrapped(i + 1), wrapped(i + 2)})
                pattern.emplace_back(std::min(i, other), std::max(i, other), 0);
        }
        hessian_.setFromTriplets(pattern.begin(), pattern.end());
        factors_.analyzePattern(hessian_);
        // The centre line is smooth, and the middles of the gates may not be.
        const Vector inset = (high_ - low_) / 10;
        offsets_ = Vector::Zero(count_).cwiseMax(low_ + inset).cwiseMin(high_ - inset);
    }

    std::vector<double> solve()
    {
        const auto perGate = [this] { return costAt(offsets_) / static_cast<double>(count_); };
        double weight = perGate() / (cost_.bending > 0 ? 50 : 1000);
        lowForce_ = weight * (offsets_ - low_).cwiseInverse();
        highForce_ = weight * (high_ - offsets_).cwiseInverse();
        for (; weight > tolerance * perGate() * (cost_.bending > 0 ? 1 : 0.01); weight /= 5) {
            for (int steps = 0; steps < mostStepsPerWeight && step(weight); ++steps) {
            }
        }
        return {offsets_.begin(), offsets_.end()};
    }

private:
    Eigen::Index wrapped(Eigen::Index i) const { return (i + count_) % count_; }
    Eigen::Vector2d leftOf(Eigen::Index i) const { return {gates_[i].left.x, gates_[i].left.y}; }

    static double turnBetween(const Edge& in, const Edge& out)
    {
        return std::atan2(in.across.dot(out.along), in.along.dot(out.along));
    }

    /// Leaves the edges of that line in `edges_`.
    double costAt(const Vector& offsets)
    {
        for (Eigen::Index i = 0; i < count_; ++i) {
            const Eigen::Index next = wrapped(i + 1);
            const Vec3 run = gates_[next].centre + gates_[next].left * offsets[next] - gates_[i].centre -
                             gates_[i].left * offsets[i];
            const double length = std::max(std::sqrt(run.x * run.x + run.y * run.y), 1e-9);
            edges_[i] = {{run.x / length, run.y / length}, {-run.y / length, run.x / length}, length};
        }
        double sum = 0;
        for (Eigen::Index i = 0; i < count_; ++i) {
            const Edge& in = edges_[wrapped(i - 1)];
            const Edge& out = edges_[i];
            const double turn = cost_.bending > 0 ? turnBetween(in, out) : 0;
            sum += cost_.bending * 2 * turn * turn / (in.length + out.length) + cost_.length * out.length;
        }
        return sum;
    }

    double meritAt(const Vector& offsets, double weight)
    {
        return costAt(offsets) - weight * ((offsets - low_).array() * (high_ - offsets).array()).log().sum();
    }

    /// Adds `scale` times the outer product of `slopes`, which belong to the gates from `first` on.
    void addOuter(Eigen::Index first, std::span<const double> slopes, double scale)
    {
        for (Eigen::Index a = 0; a < std::ssize(slopes); ++a) {
            for (Eigen::Index b = a; b < std::ssize(slopes); ++b) {
                const Eigen::Index row = wrapped(first + a);
                const Eigen::Index column = wrapped(first + b);
                hessian_.coeffRef(std::min(row, column), std::max(row, column)) +=
                    scale * slopes[a] * slopes[b];
            }
        }
    }

    /// Fills the Hessian for `edges_`, and returns the gradient.
    Vector linearise()
    {
        hessian_.coeffs().setZero();
        Vector gradient = Vector::Zero(count_);
        for (Eigen::Index i = 0; i < count_; ++i) {
            const Edge& in = edges_[wrapped(i - 1)];
            const Edge& out = edges_[i];
            const std::array lefts{leftOf(wrapped(i - 1)), leftOf(i), leftOf(wrapped(i + 1))};
            gradient[i] += cost_.length * (in.along - out.along).dot(lefts[1]);
            addOuter(i, std::array{-out.across.dot(lefts[1]), out.across.dot(lefts[2])},
                     cost_.length / out.length);
            if (cost_.bending == 0)
                continue;
            const double turn = turnBetween(in, out);
            const double span = (in.length + out.length) / 2;
            const std::array turnSlopes{in.across.dot(lefts[0]) / in.length,
                                        -(in.across / in.length + out.across / out.length).dot(lefts[1]),
                                        out.across.dot(lefts[2]) / out.length};
            const std::array spanSlopes{-in.along.dot(lefts[0]) / 2, (in.along - out.along).dot(lefts[1]) / 2,
                                        out.along.dot(lefts[2]) / 2};
            const double curvature = turn / span;
            std::array<double, 3> curvatureSlopes{};
            for (int k = 0; k < 3; ++k) {
                gradient[wrapped(i - 1 + k)] +=
                    cost_.bending * curvature * (2 * turnSlopes[k] - curvature * spanSlopes[k]);
                curvatureSlopes[k] = (turnSlopes[k] - curvature * spanSlopes[k]) / span;
            }
            addOuter(i - 1, curvatureSlopes, 2 * cost_.bending * span);
        }
        return gradient;
    }

    /// The share of `change`, at most 1, that keeps all of `values` positive.
    static double safeShare(const Vector& values, const Vector& change)
    {
        return 1 / std::max(1.0, -change.cwiseQuotient(values).minCoeff() / shareToBound);
    }

    /// False once little is left to gain at this weight of the barrier.
    bool step(double weight)
    {
        const double merit = meritAt(offsets_, weight);
        const Vector below = offsets_ - low_;
        const Vector above = high_ - offsets_;
        const Vector gradient = linearise() + weight * (above.cwiseInverse() - below.cwiseInverse());
        hessian_.diagonal() += lowForce_.cwiseQuotient(below) + highForce_.cwiseQuotient(above);
        factors_.factorize(hessian_);
        if (factors_.info() != Eigen::Success)
            return false;
        const Vector change = factors_.solve(-gradient);
        const double gain = -gradient.dot(change);
        double share = std::min(safeShare(below, change), safeShare(above, -change));
        while (!(meritAt(offsets_ + share * change, weight) <= merit - share * gain / 10)) {
            share /= 2;
            if (!(share > 1e-6))
                return false;
        }
        offsets_ += share * change;
        const Vector lowChange =
            (weight - lowForce_.array() * (below + change).array()).matrix().cwiseQuotient(below);
        const Vector highChange =
            (weight - highForce_.array() * (above - change).array()).matrix().cwiseQuotient(above);
        const double forceShare =
            std::min(safeShare(lowForce_, lowChange), safeShare(highForce_, highChange));
        lowForce_ += forceShare * lowChange;
        highForce_ += forceShare * highChange;
        return gain > weight * static_cast<double>(count_) / 100;
    }

    std::span<const Gate> gates_;
    LineCost cost_;
    Eigen::Index count_;
    std::vector<Edge> edges_;
    Vector low_;
    Vector high_;
    Vector offsets_;
    /// The multipliers of the bounds.
    Vector lowForce_;
    Vector highForce_;
    /// Its upper triangle.
    Matrix hessian_;
    Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<int>> factors_;
};

} // namespace

std::vector<double> cheapestOffsets(std::span<const Gate> gates, const LineCost& cost)
{
    return Solver(gates, cost).solve();
}

} // namespace simwright::racing
