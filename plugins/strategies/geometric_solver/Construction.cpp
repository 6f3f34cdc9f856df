#include "Construction.h"

#include "strategies/solving/Swing.h"

namespace simwright::armlab {
namespace {

/// What a joint can turn of a vector in its own frame.
double radiusOf(const ChainJoint& joint, const Vec3& vector)
{
    return (joint.type == JointType::Hinge ? across(vector, joint.axis) : vector).length();
}

} // namespace

Construction::Construction(const Chain& chain) : chain_(chain), tails_(swingingJoints(chain) + 1)
{
    if (tails_.size() > 1 && chain.joints.front().type == JointType::Hinge) {
        normal_ = chain.joints.front().origin.rotation * chain.joints.front().axis;
        // Counter-clockwise is as seen from above, whichever way the chain runs.
        if (normal_.z < 0)
            normal_ = -normal_;
    }
    double longest = 0;
    for (std::size_t i = tails_.size() - 1; i-- > 0;) {
        Tail& tail = tails_[i];
        tail.link = radiusOf(chain.joints[i], linkAfter(chain, i));
        longest = std::max(longest, tail.link);
        tail.farthest = tail.link + tails_[i + 1].farthest;
        tail.nearest = std::max(0.0, 2 * longest - tail.farthest);
    }
}

void Construction::measureSpans(std::span<const JointValue> start)
{
    Vec3 effector;
    for (std::size_t i = tails_.size() - 1; i-- > 1;) {
        const ChainJoint& joint = chain_.joints[i];
        effector = effector + linkAfter(chain_, i);
        tails_[i].span = radiusOf(joint, effector);
        effector = joint.origin.rotation * (joint.motion(start).rotation * effector);
    }
}

/// Turning about it takes the link away from the line to the goal, on the side where the link already is.
Vec3 Construction::axisFor(const Vec3& link, const Vec3& towardsGoal) const
{
    const Vec3 side = across(link, towardsGoal);
    const bool isInLine = side.length() < 1e-12 * link.length();
    if (normal_ != Vec3{})
        return isInLine || normal_.dot(towardsGoal.cross(side)) > 0 ? normal_ : -normal_;
    if (!isInLine)
        return towardsGoal.cross(side).normalized();
    const Vec3 level = Vec3{0, 0, 1}.cross(towardsGoal);
    return towardsGoal.cross(level.length() > 1e-12 ? level : Vec3{1, 0, 0}).normalized();
}

JointValues Construction::build(std::span<const JointValue> start, const Vec3& goal, Rule rule,
                                std::vector<Stage>* stages)
{
    measureSpans(start);
    if (stages)
        stages->resize(std::min(stages->size(), tails_.size() - 1));
    JointValues values(start.begin(), start.end());
    // Carrying the frame, and not moving the whole tail at each joint, keeps the pass linear.
    Pose frame;
    for (std::size_t i = 0; i + 1 < tails_.size(); ++i) {
        const ChainJoint& joint = chain_.joints[i];
        const Tail& next = tails_[i + 1];
        frame = frame * joint.origin;
        const Quat unturned = frame.rotation * joint.motion(values).rotation;
        const Vec3 link = across(unturned * linkAfter(chain_, i), normal_);
        const Vec3 toGoal = across(goal - frame.position, normal_);
        const double length = tails_[i].link;
        const double range = toGoal.length();

        const double now = (toGoal - link).length();
        const double wished =
            rule == Rule::Min ? std::min(now, next.span) : (rule == Rule::Rigid ? next.span : now);
        const double least = std::abs(range - length);
        const double most = range + length;
        const double distance = std::clamp(std::clamp(wished, next.nearest, next.farthest), least, most);

        double turn = 0;
        if (length > 0 && range > 1e-13 * tails_.front().farthest && distance != now) {
            const Vec3 along = toGoal / range;
            // The law of cosines by half angles, which keeps its precision where the triangle is flat.
            turn = 2 * std::atan2(std::sqrt((distance - least) * (distance + least)),
                                  std::sqrt((most - distance) * (most + distance))) -
                   std::atan2(along.cross(link).length(), along.dot(link));
            const Vec3 axis = unturned.inverse() * axisFor(link, along);
            if (joint.type == JointType::Ball)
                values[i] = turnedBall(joint, values[i], Quat::aboutAxis(axis.normalized(), turn));
            else
                values[i].amount += axis.dot(joint.axis) > 0 ? turn : -turn;
        }
        frame.rotation = turn == 0 ? unturned : frame.rotation * joint.motion(values).rotation;
        if (stages && i < stages->size())
            (*stages)[i] = {next.span, distance, turn};
    }
    return values;
}

} // namespace simwright::armlab
