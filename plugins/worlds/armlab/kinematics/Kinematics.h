#pragma once

#include <simwright/armlab/Chain.h>

// Forward kinematics of a whole figure, and the chains through it.
namespace simwright::armlab {

/// Empty if there is none of that name.
std::optional<LinkIndex> findLink(const Figure& figure, const QString& name);
std::optional<LinkIndex> findJoint(const Figure& figure, const QString& name);
/// The links that have one neighbour: the leaves, and link 0 if it has one child.
std::vector<LinkIndex> endsOf(const Figure& figure);

/// Every joint at rest, or at the limit nearest to that.
Posture restPosture(const Figure& figure, const Pose& base = {});
/// Every joint halfway between its limits, or at rest if it lacks one.
Posture midRangePosture(const Figure& figure, const Pose& base = {});

/// A joint's value, which for a mimic joint comes from its leader.
JointValue valueOf(const Figure& figure, const Posture& posture, LinkIndex link);
/// Every link's frame in the world, by LinkIndex.
std::vector<Pose> linkPoses(const Figure& figure, const Posture& posture);
Pose linkPose(const Figure& figure, const Posture& posture, LinkIndex link);

/// From any link to any other. Making one changes no posture, so a new root causes no jump.
Chain chainBetween(const Figure& figure, LinkIndex root, LinkIndex effector);
/// For a joint as the root: the link that stays put is the one on its side away from the effector.
LinkIndex linkBehind(const Figure& figure, LinkIndex joint, LinkIndex effector);

/// The values of the chain's variables.
JointValues valuesOf(const Chain& chain, const Posture& posture);
/// `posture` with new values for the chain's variables, and its base moved so that the root stays put.
Posture withValues(const Figure& figure, const Chain& chain, Posture posture,
                   std::span<const JointValue> values);

/// The frame of each joint once it has moved, and last the effector's, all in the root's frame.
void jointFrames(const Chain& chain, std::span<const JointValue> values, std::vector<Pose>& frames);

/// `share` (0 to 1) of the way in joint space: amounts linearly, balls the short way round.
JointValues interpolate(std::span<const JointValue> from, std::span<const JointValue> to, double share);

/// In radians: the sum over hinges of the change of angle, and over balls of the least swing that takes the
/// link from its old direction to its new one once its parent has turned.
double totalRotation(const Chain& chain, std::span<const JointValue> from, std::span<const JointValue> to);

/// The axis times the angle, which is at most pi.
Vec3 rotationVector(const Quat& turn);
Quat fromRotationVector(const Vec3& vector);
/// Of unit length again, after many products or from a file.
Quat normalized(const Quat& turn);

} // namespace simwright::armlab
