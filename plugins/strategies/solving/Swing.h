#pragma once

#include <simwright/armlab/Solver.h>

// For the methods that treat a chain as links which swing about points.
namespace simwright::armlab {

/// From a joint to the next, or to the effector, in the joint's frame once it has moved.
inline const Vec3& linkAfter(const Chain& chain, std::size_t joint)
{
    return (joint + 1 < chain.joints.size() ? chain.joints[joint + 1].origin : chain.tip).position;
}

/// The part of `vector` that is perpendicular to a unit vector.
inline Vec3 across(const Vec3& vector, const Vec3& unit)
{
    return vector - unit * vector.dot(unit);
}

/// The joints that matter to the effector's position: all but those that end the chain at the effector.
std::size_t swingingJoints(const Chain& chain);

/// Why a method that places the effector by turning one joint at a time cannot be used. Empty if it can.
QString whyNotOneAtATime(const Chain& chain, Aim aim);
/// The same, where it also needs each link to swing freely: on ball joints, or on hinges with parallel axes.
QString whyNotSwinging(const Chain& chain, Aim aim);

/// The least rotation that takes one direction to another.
Quat swingBetween(const Vec3& from, const Vec3& to);
/// The angle about a unit axis that takes `from` nearest to the direction of `to`.
double angleAbout(const Vec3& axis, const Vec3& from, const Vec3& to);

/// `value` once a ball has turned further by `turn`, given in the joint's moved frame.
JointValue turnedBall(const ChainJoint& ball, const JointValue& value, const Quat& turn);
/// `value` once a hinge or ball has swung `from` towards `to`, both in the joint's moved frame.
JointValue swung(const ChainJoint& joint, const JointValue& value, const Vec3& from, const Vec3& to);

} // namespace simwright::armlab
