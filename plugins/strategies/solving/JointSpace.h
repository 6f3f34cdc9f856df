#pragma once

#include "armlab/kinematics/Linkage.h"

namespace simwright::armlab {

/// What a hinge does when a step takes it past a limit.
enum class AtLimit {
    Stop,
    /// It first tries a whole turn back, which is the same pose but no motion that an arm could follow.
    Wrap,
};

/// The legal values of a chain's variables, and moves among them. A step has a number for each freedom.
class JointSpace {
public:
    explicit JointSpace(const Linkage& linkage);

    /// Each moved to the nearest legal value.
    JointValues legal(std::span<const JointValue> values) const;
    JointValue legal(std::size_t variable, JointValue value, AtLimit atLimit = AtLimit::Stop) const;
    void move(JointValues& values, const Eigen::VectorXd& step, AtLimit atLimit = AtLimit::Stop) const;
    Eigen::VectorXd stepBetween(const JointValues& from, const JointValues& to) const;

    /// Anywhere within the limits.
    void scatter(JointValues& values, Random& random) const;
    /// By up to `size` in each freedom.
    void nudge(JointValues& values, double size, Random& random) const;
    /// Takes out whole turns of hinges, as far as that brings them nearer to `start` within their limits.
    void unwind(JointValues& values, std::span<const JointValue> start) const;
    /// With hinges held within `angle` of `centre`, which must be legal.
    JointSpace around(const JointValues& centre, double angle) const;

    /// Takes out of `rates` the freedoms by which `step` presses on a limit. False if there are none.
    bool lock(Eigen::Ref<Eigen::MatrixXd> rates, const JointValues& values, const Eigen::VectorXd& step,
              AtLimit atLimit) const;

private:
    struct Range : Variable {
        /// Metres or radians for each 1 of a step.
        double scale = 1;
        /// A whole turn leaves the chain as it was.
        bool isPeriodic = false;
    };

    std::vector<Range> ranges_;
    Eigen::Index freedoms_;
};

} // namespace simwright::armlab
