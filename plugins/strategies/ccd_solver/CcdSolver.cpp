#include "strategies/solving/IterativeSolver.h"
#include "strategies/solving/SolverPlugin.h"
#include "strategies/solving/Swing.h"

namespace simwright::armlab {
namespace {

/// Cyclic coordinate descent: from the effector back to the root, each joint brings the effector as near to
/// the target as it can alone. One iteration is one sweep.
class CcdSolver final : public IterativeSolver {
public:
    static Schema properties() { return IterativeSolver::properties(1000); }

    using IterativeSolver::IterativeSolver;

private:
    QString adopt(Aim aim) override { return whyNotOneAtATime(linkage().chain(), aim); }

    qint64 improve(JointValues& values, const Miss& /*miss*/) override
    {
        const Chain& chain = linkage().chain();
        // In the frame of the joint at hand, which the joints after it do not move.
        Vec3 effector = chain.tip.position;
        for (std::size_t i = chain.joints.size(); i-- > 0;) {
            const ChainJoint& joint = chain.joints[i];
            const Vec3 goal = linkage().frames()[i].inverse() * linkage().goal().position;
            const JointValue wished = joint.type == JointType::Slide
                                          ? JointValue{values[i].amount + joint.axis.dot(goal - effector), {}}
                                          : swung(joint, values[i], effector, goal);
            values[i] = space().legal(i, wished);
            effector = joint.origin * (joint.motion(values) * effector);
        }
        return 1;
    }
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::CcdSolver>)
