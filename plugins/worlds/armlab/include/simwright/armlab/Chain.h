#pragma once

#include <simwright/armlab/Figure.h>

#include <span>

namespace simwright::armlab {

/// One value that a solver chooses. It drives one joint of the chain, or several where joints mimic.
struct Variable {
    /// Its joint in the figure.
    LinkIndex link = noLink;
    /// Never Fixed.
    JointType type = JointType::Hinge;
    /// As in Joint, narrowed by the limits of the joints that mimic it.
    double lower = -unlimited;
    double upper = unlimited;
};

/// A moving joint on the way from the root to the effector.
struct ChainJoint {
    JointType type = JointType::Hinge;
    /// From the previous joint once it has moved, or from the root. Fixed joints are folded in.
    Pose origin;
    /// Already negated where the chain runs from child to parent.
    Vec3 axis{0, 0, 1};
    /// The chain runs from child to parent here, so a ball's turn counts inverted.
    bool isReversed = false;
    std::size_t variable = 0;
    double multiplier = 1;
    double offset = 0;

    /// `values` are by variable.
    Pose motion(std::span<const JointValue> values) const
    {
        const JointValue& value = values[variable];
        return jointMotion(
            type, axis, {multiplier * value.amount + offset, isReversed ? value.turn.inverse() : value.turn});
    }
};

/// The path through a figure from the link that stays put to the link that reaches, as a serial arm.
struct Chain {
    LinkIndex root = noLink;
    LinkIndex effector = noLink;
    std::vector<ChainJoint> joints;
    /// In the order of the joints that they first drive. With no mimic joints, variable i drives joint i.
    std::vector<Variable> variables;
    /// The effector, from the last joint once it has moved.
    Pose tip;
    /// By LinkIndex: how many of `joints`, from the first on, carry that link of the figure.
    std::vector<std::size_t> carriedBy;
    bool isPlanar = false;

    /// The effector's frame in the root's.
    Pose tipPose(std::span<const JointValue> values) const
    {
        Pose frame;
        for (const ChainJoint& joint : joints)
            frame = frame * joint.origin * joint.motion(values);
        return frame * tip;
    }
};

} // namespace simwright::armlab
