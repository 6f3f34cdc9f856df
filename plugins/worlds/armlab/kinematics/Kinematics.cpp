#include "armlab/kinematics/Kinematics.h"

#include <algorithm>
#include <stdexcept>

namespace simwright::armlab {
namespace {

/// How a joint follows the one that mimics no other. A free joint leads itself.
Mimic driveOf(const Figure& figure, LinkIndex link)
{
    Mimic drive{link, 1, 0};
    for (std::size_t depth = 0; const auto& next = figure.links.at(drive.leader).joint.mimic; ++depth) {
        if (depth > figure.links.size())
            throw std::invalid_argument("joints mimic each other in a ring");
        drive = {next->leader, drive.multiplier * next->multiplier,
                 drive.multiplier * next->offset + drive.offset};
    }
    return drive;
}

JointValue restValue(const Joint& joint)
{
    if (joint.type == JointType::Ball)
        return {0, Quat::aboutAxis(joint.axis, std::min(std::max(joint.rest, -joint.upper), joint.upper))};
    return {std::min(std::max(joint.rest, joint.lower), joint.upper), {}};
}

Pose poseInParent(const Figure& figure, const Posture& posture, LinkIndex link)
{
    const Joint& joint = figure.links[link].joint;
    return joint.origin * jointMotion(joint.type, joint.axis, valueOf(figure, posture, link));
}

Pose poseInBase(const Figure& figure, const Posture& posture, LinkIndex link)
{
    Pose pose;
    for (; link != 0; link = figure.links[link].parent)
        pose = poseInParent(figure, posture, link) * pose;
    return pose;
}

class ChainMaker {
public:
    explicit ChainMaker(const Figure& figure) : figure_(figure), variableOf_(figure.links.size(), noLink) {}

    Chain make(LinkIndex root, LinkIndex effector)
    {
        chain_.root = root;
        chain_.effector = effector;
        chain_.isPlanar = figure_.isPlanar;
        chain_.carriedBy.assign(figure_.links.size(), noLink);

        // A parent has the lower index, so stepping up from the higher one meets at the common ancestor.
        std::vector<LinkIndex> descent;
        chain_.carriedBy.at(root) = 0;
        while (root != effector) {
            if (root > effector) {
                pass(root, true);
                root = figure_.links[root].parent;
                chain_.carriedBy[root] = chain_.joints.size();
            } else {
                descent.push_back(effector);
                effector = figure_.links.at(effector).parent;
            }
        }
        chain_.carriedBy[0] = chain_.carriedBy[root];
        for (auto link = descent.rbegin(); link != descent.rend(); ++link) {
            pass(*link, false);
            chain_.carriedBy[*link] = chain_.joints.size();
        }
        for (LinkIndex link = 1; link < figure_.links.size(); ++link) {
            if (chain_.carriedBy[link] == noLink)
                chain_.carriedBy[link] = chain_.carriedBy[figure_.links[link].parent];
            if (figure_.links[link].joint.mimic)
                narrowLeader(link);
        }
        return std::move(chain_);
    }

private:
    /// Until the end, `tip` holds what is fixed since the last moving joint.
    void pass(LinkIndex link, bool isReversed)
    {
        const Joint& joint = figure_.links[link].joint;
        if (!isReversed)
            chain_.tip = chain_.tip * joint.origin;
        if (joint.type != JointType::Fixed) {
            const Mimic drive = driveOf(figure_, link);
            chain_.joints.push_back({joint.type, chain_.tip, isReversed ? -joint.axis : joint.axis,
                                     isReversed, variableFor(drive.leader), drive.multiplier, drive.offset});
            chain_.tip = {};
        }
        if (isReversed)
            chain_.tip = chain_.tip * joint.origin.inverse();
    }

    std::size_t variableFor(LinkIndex link)
    {
        if (variableOf_[link] == noLink) {
            variableOf_[link] = chain_.variables.size();
            const Joint& joint = figure_.links[link].joint;
            chain_.variables.push_back(joint.type == JointType::Fixed
                                           ? Variable{link, JointType::Hinge, 0, 0}
                                           : Variable{link, joint.type, joint.lower, joint.upper});
        }
        return variableOf_[link];
    }

    void narrowLeader(LinkIndex follower)
    {
        const Mimic drive = driveOf(figure_, follower);
        if (variableOf_[drive.leader] == noLink || drive.multiplier == 0)
            return;
        const Joint& joint = figure_.links[follower].joint;
        const double a = (joint.lower - drive.offset) / drive.multiplier;
        const double b = (joint.upper - drive.offset) / drive.multiplier;
        Variable& leader = chain_.variables[variableOf_[drive.leader]];
        const double lower = std::max(leader.lower, std::min(a, b));
        const double upper = std::min(leader.upper, std::max(a, b));
        // Limits that leave the leader no room are a slip in the file, since nothing enforces them there.
        if (lower < upper) {
            leader.lower = lower;
            leader.upper = upper;
        }
    }

    const Figure& figure_;
    std::vector<std::size_t> variableOf_;
    Chain chain_;
};

double angleBetween(const Vec3& a, const Vec3& b)
{
    return std::atan2(a.cross(b).length(), a.dot(b));
}

} // namespace

std::optional<LinkIndex> findLink(const Figure& figure, const QString& name)
{
    for (LinkIndex link = 0; link < figure.links.size(); ++link) {
        if (figure.links[link].name == name)
            return link;
    }
    return std::nullopt;
}

std::optional<LinkIndex> findJoint(const Figure& figure, const QString& name)
{
    for (LinkIndex link = 1; link < figure.links.size(); ++link) {
        if (figure.links[link].joint.name == name)
            return link;
    }
    return std::nullopt;
}

std::vector<LinkIndex> endsOf(const Figure& figure)
{
    std::vector<int> neighbours(figure.links.size());
    for (LinkIndex link = 1; link < figure.links.size(); ++link) {
        ++neighbours[link];
        ++neighbours[figure.links[link].parent];
    }
    std::vector<LinkIndex> ends;
    for (LinkIndex link = 0; link < figure.links.size(); ++link) {
        if (neighbours[link] == 1)
            ends.push_back(link);
    }
    return ends;
}

Posture restPosture(const Figure& figure, const Pose& base)
{
    Posture posture{base, {}};
    posture.joints.reserve(figure.links.size());
    for (const Link& link : figure.links)
        posture.joints.push_back(restValue(link.joint));
    return posture;
}

Posture midRangePosture(const Figure& figure, const Pose& base)
{
    Posture posture = restPosture(figure, base);
    for (LinkIndex link = 0; link < figure.links.size(); ++link) {
        const Joint& joint = figure.links[link].joint;
        if (joint.type != JointType::Ball && std::isfinite(joint.upper - joint.lower))
            posture.joints[link].amount = (joint.lower + joint.upper) / 2;
    }
    return posture;
}

JointValue valueOf(const Figure& figure, const Posture& posture, LinkIndex link)
{
    if (!figure.links[link].joint.mimic)
        return posture.joints[link];
    const Mimic drive = driveOf(figure, link);
    const JointValue& leader = posture.joints[drive.leader];
    return {drive.multiplier * leader.amount + drive.offset, leader.turn};
}

std::vector<Pose> linkPoses(const Figure& figure, const Posture& posture)
{
    std::vector<Pose> poses(figure.links.size(), posture.base);
    for (LinkIndex link = 1; link < figure.links.size(); ++link)
        poses[link] = poses[figure.links[link].parent] * poseInParent(figure, posture, link);
    return poses;
}

Pose linkPose(const Figure& figure, const Posture& posture, LinkIndex link)
{
    return posture.base * poseInBase(figure, posture, link);
}

Chain chainBetween(const Figure& figure, LinkIndex root, LinkIndex effector)
{
    return ChainMaker(figure).make(root, effector);
}

LinkIndex linkBehind(const Figure& figure, LinkIndex joint, LinkIndex effector)
{
    while (effector > joint)
        effector = figure.links[effector].parent;
    return effector == joint && joint != 0 ? figure.links[joint].parent : joint;
}

JointValues valuesOf(const Chain& chain, const Posture& posture)
{
    JointValues values;
    values.reserve(chain.variables.size());
    for (const Variable& variable : chain.variables)
        values.push_back(posture.joints[variable.link]);
    return values;
}

Posture withValues(const Figure& figure, const Chain& chain, Posture posture,
                   std::span<const JointValue> values)
{
    const Pose before = poseInBase(figure, posture, chain.root);
    for (std::size_t i = 0; i < chain.variables.size(); ++i)
        posture.joints[chain.variables[i].link] = values[i];
    if (const Pose after = poseInBase(figure, posture, chain.root); after != before) {
        posture.base = posture.base * before * after.inverse();
        posture.base.rotation = normalized(posture.base.rotation);
    }
    return posture;
}

void jointFrames(const Chain& chain, std::span<const JointValue> values, std::vector<Pose>& frames)
{
    frames.resize(chain.joints.size() + 1);
    Pose frame;
    for (std::size_t i = 0; i < chain.joints.size(); ++i)
        frames[i] = frame = frame * chain.joints[i].origin * chain.joints[i].motion(values);
    frames.back() = frame * chain.tip;
}

JointValues interpolate(std::span<const JointValue> from, std::span<const JointValue> to, double share)
{
    JointValues values(from.begin(), from.end());
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i].amount = std::lerp(from[i].amount, to[i].amount, share);
        if (from[i].turn != to[i].turn) {
            values[i].turn =
                simwright::interpolate(Pose{{}, from[i].turn}, Pose{{}, to[i].turn}, share).rotation;
        }
    }
    return values;
}

double totalRotation(const Chain& chain, std::span<const JointValue> from, std::span<const JointValue> to)
{
    double total = 0;
    for (std::size_t i = 0; i < chain.joints.size(); ++i) {
        const ChainJoint& joint = chain.joints[i];
        if (joint.type == JointType::Hinge) {
            total += std::abs(joint.multiplier * (to[joint.variable].amount - from[joint.variable].amount));
        } else if (joint.type == JointType::Ball) {
            const Vec3 link = (i + 1 < chain.joints.size() ? chain.joints[i + 1].origin : chain.tip).position;
            const Quat before = joint.motion(from).rotation;
            const Quat after = joint.motion(to).rotation;
            // A link of no length has no direction, so the whole turn counts.
            total += link == Vec3{} ? rotationVector(after * before.inverse()).length()
                                    : angleBetween(before * link, after * link);
        }
    }
    return total;
}

Vec3 rotationVector(const Quat& turn)
{
    const Vec3 axis{turn.x, turn.y, turn.z};
    const double sine = axis.length();
    if (sine == 0)
        return {};
    return axis * (std::copysign(2.0, turn.w) * std::atan2(sine, std::abs(turn.w)) / sine);
}

Quat fromRotationVector(const Vec3& vector)
{
    return Quat::aboutAxis(vector.normalized(), vector.length());
}

Quat normalized(const Quat& turn)
{
    const double size = std::sqrt(turn.w * turn.w + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    return {turn.w / size, turn.x / size, turn.y / size, turn.z / size};
}

} // namespace simwright::armlab
