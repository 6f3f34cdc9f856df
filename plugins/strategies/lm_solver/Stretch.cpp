#include "Stretch.h"

#include "armlab/kinematics/Kinematics.h"
#include "strategies/solving/Swing.h"

namespace simwright::armlab {
namespace {

constexpr int bisections = 20;

/// Swings each link, as last placed, by `share` of its angle to `direction`. Returns where the effector ends.
Vec3 swingAll(const Linkage& linkage, const JointSpace& space, const Vec3& direction, double share,
              JointValues& values)
{
    const Chain& chain = linkage.chain();
    Pose frame;
    for (std::size_t i = 0; i < chain.joints.size(); ++i) {
        const ChainJoint& joint = chain.joints[i];
        frame = frame * joint.origin;
        if (joint.type != JointType::Slide) {
            const Vec3 link = linkage.frames()[i].rotation * linkAfter(chain, i);
            const Vec3 wished =
                fromRotationVector(rotationVector(swingBetween(link, direction)) * share) * link;
            const Quat toJoint = (frame.rotation * joint.motion(values).rotation).inverse();
            values[i] = space.legal(i, swung(joint, values[i], linkAfter(chain, i), toJoint * wished));
        }
        frame = frame * joint.motion(values);
    }
    return frame * chain.tip.position;
}

} // namespace

void stretch(Linkage& linkage, const JointSpace& space, JointValues& values)
{
    linkage.place(values);
    const Vec3 goal = linkage.goal().position;
    const Vec3 direction = (goal - linkage.frames().front().position).normalized();
    if (direction.dot(goal - linkage.frames().back().position) <= 0)
        return;
    const JointValues start = values;
    if (direction.dot(goal - swingAll(linkage, space, direction, 1, values)) >= 0)
        return;
    double tooLittle = 0;
    double enough = 1;
    for (int count = 0; count < bisections; ++count) {
        const double share = (tooLittle + enough) / 2;
        values = start;
        (direction.dot(goal - swingAll(linkage, space, direction, share, values)) > 0 ? tooLittle : enough) =
            share;
    }
}

} // namespace simwright::armlab
