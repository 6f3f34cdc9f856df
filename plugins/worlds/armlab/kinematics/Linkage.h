#pragma once

#include <simwright/armlab/Solver.h>

#include <Eigen/Core>

namespace simwright::armlab {

/// Three numbers of position, then three of rotation.
using Twist = Eigen::Matrix<double, 6, 1>;
using Jacobian = Eigen::Matrix<double, 6, Eigen::Dynamic>;

/// How far the effector is from its target.
struct Miss {
    Twist error = Twist::Zero();
    /// The squared norm of `error`.
    double cost = unlimited;
    bool isHit = false;
};

/// A hinge or slide has one freedom. A ball has three: a small rotation vector, applied before its turn.
constexpr Eigen::Index freedomsOf(JointType type)
{
    return type == JointType::Ball ? 3 : 1;
}

/// A chain's error and Jacobian in the root's frame, with no allocation after the first call.
///
/// Lengths count in `unit`, half the chain's length, so that a solver treats a finger and a crane alike and a
/// radian weighs as much as it moves the effector from a joint in the middle.
class Linkage {
public:
    /// `chain` must outlive it.
    explicit Linkage(const Chain& chain);

    const Chain& chain() const { return *chain_; }
    /// Of all links and the travel of all slides, in metres. Infinite with an unlimited slide.
    double reach() const { return reach_; }
    double unit() const { return unit_; }
    Eigen::Index freedoms() const { return jacobian_.cols(); }

    void aimAt(const Request& request);
    const Pose& goal() const { return goal_; }
    Aim aim() const { return aim_; }
    /// The goal is farther from the first joint than the chain could reach even without limits.
    bool isOutOfReach() const;

    /// Forward kinematics. The functions below refer to the values last placed.
    Miss place(std::span<const JointValue> values);
    /// Each joint once it has moved, and last the effector.
    const std::vector<Pose>& frames() const { return frames_; }
    /// The rows of rotation are zero with Aim::Position. The caller may change it.
    Jacobian& jacobian();
    /// How fast a point moves along `direction`, when the joints from `first` to before `end` carry it.
    Eigen::RowVectorXd ratesOf(const Vec3& point, const Vec3& direction, std::size_t first,
                               std::size_t end) const;

private:
    template <class Add>
    void eachMotion(std::size_t index, const Vec3& point, Add add) const;

    const Chain* chain_;
    double reach_ = 0;
    double unit_ = 1;
    /// By variable.
    std::vector<Eigen::Index> firstFreedom_;
    /// By joint: its origin, turned half round its axis. A hinge's rotation is a blend of the two.
    std::vector<Quat> halfTurns_;
    Pose goal_;
    Aim aim_ = Aim::Position;
    double tolerance_ = 0;
    std::vector<Pose> frames_;
    Jacobian jacobian_;
};

} // namespace simwright::armlab
