#include "strategies/solving/DampedStep.h"

namespace simwright::armlab {
namespace {

/// Each pass locks at least one more joint; a long chain's stragglers are left to the clamp.
constexpr int mostPasses = 8;

/// Solves (gram + damping I) x = b in place by L D L^T. Eigen's own does not unroll at a fixed size.
template <int Size>
void solveDamped(Eigen::Matrix<double, Size, Size>& gram, double damping, Eigen::Matrix<double, Size, 1>& b)
{
    const Eigen::Index size = b.size();
#pragma GCC unroll 6
    for (Eigen::Index k = 0; k < size; ++k) {
        // No true pivot is below the damping, but rounding could make one so at a singularity.
        const double inverse = 1 / std::max(gram(k, k) + damping, damping);
#pragma GCC unroll 6
        for (Eigen::Index j = k + 1; j < size; ++j) {
            const double factor = gram(j, k) * inverse;
#pragma GCC unroll 6
            for (Eigen::Index i = j; i < size; ++i)
                gram(i, j) -= factor * gram(i, k);
            b[j] -= factor * b[k];
            gram(k, j) = factor;
        }
        b[k] *= inverse;
    }
#pragma GCC unroll 6
    for (Eigen::Index back = 1; back < size; ++back) {
        const Eigen::Index j = size - back;
#pragma GCC unroll 6
        for (Eigen::Index k = 0; k < j; ++k)
            b[k] -= gram(k, j) * b[j];
    }
}

template <int Rows>
void stepByRows(const Eigen::Ref<Eigen::MatrixXd>& rates, const Eigen::Ref<const Eigen::VectorXd>& error,
                double damping, Eigen::VectorXd& step)
{
    using Column = Eigen::Matrix<double, Rows, 1>;
    using Gram = Eigen::Matrix<double, Rows, Rows>;
    const Eigen::Index rows = Rows == Eigen::Dynamic ? rates.rows() : Rows;
    Gram gram = Gram::Zero(rows, rows);
    for (Eigen::Index i = 0; i < rates.cols(); ++i) {
        const Eigen::Map<const Column> column(rates.col(i).data(), rows);
#pragma GCC unroll 6
        for (Eigen::Index j = 0; j < rows; ++j)
            gram.col(j) += column * column[j];
    }
    Column force = Eigen::Map<const Column>(error.data(), error.size());
    solveDamped(gram, damping, force);
    for (Eigen::Index i = 0; i < rates.cols(); ++i)
        step[i] = Eigen::Map<const Column>(rates.col(i).data(), rows).dot(force);
}

/// The same step as (J^T J + damping I)^-1 J^T error, which is the smaller system for a leg or a finger.
void stepByThreeFreedoms(const Eigen::Ref<Eigen::MatrixXd>& rates,
                         const Eigen::Ref<const Eigen::VectorXd>& error, double damping,
                         Eigen::VectorXd& step)
{
    const Eigen::Matrix<double, 6, 3> fixed = rates.topLeftCorner<6, 3>();
    Eigen::Matrix3d gram = fixed.transpose().lazyProduct(fixed);
    Eigen::Vector3d slope = fixed.transpose().lazyProduct(error.head<6>());
    solveDamped(gram, damping, slope);
    step.head<3>() = slope;
}

} // namespace

void dampedStep(Eigen::Ref<Eigen::MatrixXd> rates, const Eigen::Ref<const Eigen::VectorXd>& error,
                double damping, const JointSpace& space, const JointValues& values, Eigen::VectorXd& step,
                AtLimit atLimit)
{
    step.resize(rates.cols());
    for (int pass = 1;; ++pass) {
        if (rates.rows() != 6)
            stepByRows<Eigen::Dynamic>(rates, error, damping, step);
        else if (rates.cols() == 3)
            stepByThreeFreedoms(rates, error, damping, step);
        else
            stepByRows<6>(rates, error, damping, step);
        if (pass == mostPasses || !space.lock(rates, values, step, atLimit))
            return;
    }
}

} // namespace simwright::armlab
