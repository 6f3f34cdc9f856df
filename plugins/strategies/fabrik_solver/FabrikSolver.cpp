#include "armlab/kinematics/Kinematics.h"
#include "strategies/solving/IterativeSolver.h"
#include "strategies/solving/SolverPlugin.h"
#include "strategies/solving/Swing.h"

namespace simwright::armlab {
namespace {

/// Forward and backward reaching: the chain is pulled by its effector onto the target, then by its first
/// joint back to the root. Both passes keep the limits. One iteration is one of each.
class FabrikSolver final : public IterativeSolver {
public:
    static Schema properties() { return IterativeSolver::properties(1000); }

    using IterativeSolver::IterativeSolver;

private:
    QString adopt(Aim aim) override
    {
        points_.resize(swingingJoints(linkage().chain()) + 1);
        return whyNotSwinging(linkage().chain(), aim);
    }

    qint64 improve(JointValues& values, const Miss& /*miss*/) override
    {
        pullToTarget(values);
        pullToRoot(values);
        return 1;
    }

    void pullToTarget(const JointValues& values)
    {
        const Chain& chain = linkage().chain();
        points_.back() = linkage().goal().position;
        // How the link after the one at hand has swung, in its own frame.
        Quat outerSwing;
        for (std::size_t i = points_.size() - 1; i-- > 0;) {
            const Pose& frame = linkage().frames()[i];
            const ChainJoint& joint = chain.joints[i];
            const Vec3& link = linkAfter(chain, i);
            const Vec3 wished = frame.inverse() * points_[i + 1];
            Quat swing = joint.type == JointType::Ball
                             ? swingBetween(link, wished)
                             : Quat::aboutAxis(joint.axis, angleAbout(joint.axis, link, wished));
            if (i + 2 < points_.size())
                swing = withinLimits(i + 1, values, swing, outerSwing);
            points_[i] = points_[i + 1] - frame.rotation * (swing * link);
            outerSwing = swing;
        }
    }

    /// The swing of the link before a joint, cut back so that the joint stays legal.
    Quat withinLimits(std::size_t index, const JointValues& values, const Quat& innerSwing,
                      const Quat& outerSwing)
    {
        const ChainJoint& joint = linkage().chain().joints[index];
        const Variable& variable = linkage().chain().variables[index];
        if (std::isinf(variable.lower) && std::isinf(variable.upper))
            return innerSwing;
        const Quat bend = joint.origin.rotation * joint.motion(values).rotation;
        const Quat change = bend.inverse() * innerSwing.inverse() * bend * outerSwing;
        const JointValue wished =
            joint.type == JointType::Ball
                ? turnedBall(joint, values[index], change)
                : JointValue{values[index].amount + rotationVector(change).dot(joint.axis), {}};
        const JointValue legal = space().legal(index, wished);
        ChainJoint alone = joint;
        alone.variable = 0;
        return bend * outerSwing * (joint.origin.rotation * alone.motion({&legal, 1}).rotation).inverse();
    }

    void pullToRoot(JointValues& values)
    {
        const Chain& chain = linkage().chain();
        Pose frame;
        for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
            const ChainJoint& joint = chain.joints[i];
            frame = frame * joint.origin;
            const Vec3 wished = (frame * joint.motion(values)).inverse() * points_[i + 1];
            values[i] = space().legal(i, swung(joint, values[i], linkAfter(chain, i), wished));
            frame = frame * joint.motion(values);
        }
    }

    /// Where the first pass leaves each joint, and last the effector.
    std::vector<Vec3> points_;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::FabrikSolver>)
