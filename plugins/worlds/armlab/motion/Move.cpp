#include "Move.h"

#include <armlab/kinematics/Kinematics.h>

#include <algorithm>

namespace simwright::armlab {

Move::Move(const Figure& figure, Posture from, Posture to, LinkIndex root)
    : figure_(&figure),
      from_(std::move(from)),
      to_(std::move(to)),
      root_(root),
      rootFrom_(linkPose(figure, from_, root)),
      rootTo_(linkPose(figure, to_, root))
{
}

Posture Move::at(double share) const
{
    if (share <= 0 || share >= 1)
        return share <= 0 ? from_ : to_;
    Posture posture{{}, interpolate(from_.joints, to_.joints, share)};
    posture.base =
        simwright::interpolate(rootFrom_, rootTo_, share) * linkPose(*figure_, posture, root_).inverse();
    posture.base.rotation = normalized(posture.base.rotation);
    return posture;
}

std::vector<Vec3> Move::traceOf(LinkIndex link, int steps) const
{
    std::vector<Vec3> points;
    for (int step = 0; step <= steps; ++step)
        points.push_back(linkPose(*figure_, at(static_cast<double>(step) / steps), link).position);
    return points;
}

double Move::largestTurn(double radianLength) const
{
    double largest = 0;
    for (LinkIndex link = 1; link < figure_->links.size(); ++link) {
        const JointValue& from = from_.joints[link];
        const JointValue& to = to_.joints[link];
        const JointType type = figure_->links[link].joint.type;
        const double change = type == JointType::Ball ? rotationVector(to.turn * from.turn.inverse()).length()
                                                      : std::abs(to.amount - from.amount);
        largest = std::max(largest, type == JointType::Slide ? change / radianLength : change);
    }
    return largest;
}

} // namespace simwright::armlab
