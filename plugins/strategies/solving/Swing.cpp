#include "strategies/solving/Swing.h"

#include "armlab/kinematics/Kinematics.h"

namespace simwright::armlab {

std::size_t swingingJoints(const Chain& chain)
{
    std::size_t count = chain.joints.size();
    while (count > 0 && chain.joints[count - 1].type != JointType::Slide &&
           linkAfter(chain, count - 1) == Vec3{})
        --count;
    return count;
}

QString whyNotOneAtATime(const Chain& chain, Aim aim)
{
    if (aim == Aim::FullPose)
        return QStringLiteral("it reaches for a position only, and the target has an orientation too");
    for (std::size_t i = 0; i < chain.joints.size(); ++i) {
        const ChainJoint& joint = chain.joints[i];
        if (joint.variable != i || joint.multiplier != 1 || joint.offset != 0)
            return QStringLiteral("it turns one joint at a time, and this chain has mimic joints");
    }
    return {};
}

QString whyNotSwinging(const Chain& chain, Aim aim)
{
    if (QString reason = whyNotOneAtATime(chain, aim); !reason.isEmpty())
        return reason;
    const std::size_t count = swingingJoints(chain);
    for (std::size_t i = 0; i < count; ++i) {
        const ChainJoint& joint = chain.joints[i];
        if (joint.type == JointType::Slide)
            return QStringLiteral("it needs links of fixed length, and this chain has a sliding joint");
        if (i == 0)
            continue;
        const ChainJoint& previous = chain.joints[i - 1];
        if (joint.type != previous.type)
            return QStringLiteral("it needs only ball joints or only hinges, and this chain has both");
        if (joint.type == JointType::Hinge &&
            previous.axis.cross(joint.origin.rotation * joint.axis).length() > 1e-10)
            return QStringLiteral(
                "it needs ball joints or parallel hinges, and these hinges are not parallel");
    }
    return {};
}

Quat swingBetween(const Vec3& from, const Vec3& to)
{
    const Vec3 along = from.normalized();
    const Vec3 goal = to.normalized();
    Vec3 axis = across(along.cross(goal), along);
    const double angle = std::atan2(axis.length(), along.dot(goal));
    if (along == Vec3{} || goal == Vec3{} || angle == 0)
        return {};
    if (axis.length() < 1e-14)
        axis = across(std::abs(along.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}, along);
    return Quat::aboutAxis(axis.normalized(), angle);
}

double angleAbout(const Vec3& axis, const Vec3& from, const Vec3& to)
{
    const Vec3 a = across(from, axis);
    const Vec3 b = across(to, axis);
    // Along the axis, what is left is rounding and has no direction.
    if (a.dot(a) <= 1e-26 * from.dot(from) || b.dot(b) <= 1e-26 * to.dot(to))
        return 0;
    return std::atan2(axis.dot(a.cross(b)), a.dot(b));
}

JointValue turnedBall(const ChainJoint& ball, const JointValue& value, const Quat& turn)
{
    return {0, normalized(ball.isReversed ? turn.inverse() * value.turn : value.turn * turn)};
}

JointValue swung(const ChainJoint& joint, const JointValue& value, const Vec3& from, const Vec3& to)
{
    if (joint.type == JointType::Ball)
        return turnedBall(joint, value, swingBetween(from, to));
    return {value.amount + angleAbout(joint.axis, from, to), {}};
}

} // namespace simwright::armlab
