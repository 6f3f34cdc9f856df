#include "armlab/kinematics/Linkage.h"

#include "armlab/kinematics/Kinematics.h"

namespace simwright::armlab {
namespace {

Twist twistOf(const Vec3& linear, const Vec3& angular)
{
    Twist twist;
    twist << linear.x, linear.y, linear.z, angular.x, angular.y, angular.z;
    return twist;
}

/// The farthest that a slide gets from its origin.
double travelOf(const ChainJoint& slide, const Variable& variable)
{
    if (slide.multiplier == 0)
        return std::abs(slide.offset);
    return std::max(std::abs(slide.multiplier * variable.lower + slide.offset),
                    std::abs(slide.multiplier * variable.upper + slide.offset));
}

} // namespace

Linkage::Linkage(const Chain& chain) : chain_(&chain), frames_(chain.joints.size() + 1)
{
    Eigen::Index count = 0;
    for (const Variable& variable : chain.variables) {
        firstFreedom_.push_back(count);
        count += freedomsOf(variable.type);
    }
    jacobian_.setZero(6, count);

    double length = chain.tip.position.length();
    bool isEndless = false;
    for (std::size_t i = 0; i < chain.joints.size(); ++i) {
        const ChainJoint& joint = chain.joints[i];
        if (i > 0)
            length += joint.origin.position.length();
        if (joint.type == JointType::Slide) {
            const double travel = travelOf(joint, chain.variables[joint.variable]);
            isEndless |= std::isinf(travel);
            // Files spell "no limit" as a huge one, which says nothing of the figure's size.
            length += std::min(travel, 1.0);
            reach_ += std::max(travel - 1, 0.0);
        }
    }
    reach_ = isEndless ? unlimited : reach_ + length;
    unit_ = length > 0 ? length / 2 : 1;
}

void Linkage::aimAt(const Request& request)
{
    goal_ = request.root.inverse() * request.target;
    aim_ = request.aim;
    // A little inside, so that the world's check agrees in spite of rounding.
    tolerance_ = 0.999 * request.tolerance;
}

bool Linkage::isOutOfReach() const
{
    return chain_->joints.empty() ||
           (goal_.position - chain_->joints.front().origin.position).length() > reach_ + tolerance_;
}

Miss Linkage::place(std::span<const JointValue> values)
{
    Pose frame;
    Pose* placed = frames_.data();
    for (const ChainJoint& joint : chain_->joints) {
        frame = frame * joint.origin;
        if (joint.type == JointType::Hinge) {
            const double half = (joint.multiplier * values[joint.variable].amount + joint.offset) / 2;
            const Vec3 part = joint.axis * std::sin(half);
            frame.rotation = frame.rotation * Quat{std::cos(half), part.x, part.y, part.z};
        } else {
            frame = frame * joint.motion(values);
        }
        *placed++ = frame;
    }
    *placed = frame = frame * chain_->tip;

    const Vec3 shift = goal_.position - frame.position;
    const Vec3 turn =
        aim_ == Aim::FullPose ? rotationVector(goal_.rotation * frame.rotation.inverse()) : Vec3{};
    const Twist error = twistOf(shift * (1 / unit_), turn);
    return {error, error.squaredNorm(),
            std::max(shift.dot(shift), turn.dot(turn)) <= tolerance_ * tolerance_};
}

/// Calls `add(freedom, linear, angular)` with the motion of `point` for each freedom of one joint.
template <class Add>
void Linkage::eachMotion(std::size_t index, const Vec3& point, Add add) const
{
    const ChainJoint& joint = chain_->joints[index];
    const Pose& frame = frames_[index];
    const Eigen::Index first = firstFreedom_[joint.variable];
    const Vec3 lever = (point - frame.position) * (1 / unit_);
    if (joint.type != JointType::Ball) {
        const Vec3 axis = frame.rotation * joint.axis * joint.multiplier;
        const bool isHinge = joint.type == JointType::Hinge;
        // A slide may mimic a hinge or the reverse, and only a slide's freedom counts in units.
        const double rate = chain_->variables[joint.variable].type == JointType::Slide ? unit_ : 1;
        add(first, isHinge ? axis.cross(lever) * rate : axis * (rate / unit_),
            isHinge ? axis * rate : Vec3{});
        return;
    }
    const Quat parentSide = joint.isReversed
                                ? frame.rotation
                                : (index > 0 ? frames_[index - 1].rotation : Quat{}) * joint.origin.rotation;
    const double sense = joint.isReversed ? -1 : 1;
    Eigen::Index freedom = first;
    for (const Vec3& local : {Vec3{sense, 0, 0}, Vec3{0, sense, 0}, Vec3{0, 0, sense}}) {
        const Vec3 axis = parentSide * local;
        add(freedom++, axis.cross(lever), axis);
    }
}

Jacobian& Linkage::jacobian()
{
    jacobian_.setZero();
    for (std::size_t i = 0; i < chain_->joints.size(); ++i) {
        eachMotion(i, frames_.back().position,
                   [&](Eigen::Index freedom, const Vec3& linear, const Vec3& angular) {
                       jacobian_.col(freedom) += twistOf(linear, aim_ == Aim::FullPose ? angular : Vec3{});
                   });
    }
    return jacobian_;
}

Eigen::RowVectorXd Linkage::ratesOf(const Vec3& point, const Vec3& direction, std::size_t first,
                                    std::size_t end) const
{
    Eigen::RowVectorXd rates = Eigen::RowVectorXd::Zero(freedoms());
    for (std::size_t i = first; i < end; ++i) {
        eachMotion(i, point, [&](Eigen::Index freedom, const Vec3& linear, const Vec3& /*angular*/) {
            rates[freedom] += linear.dot(direction);
        });
    }
    return rates;
}

} // namespace simwright::armlab
