#include "armlab/kinematics/Linkage.h"

namespace simwright::armlab {
namespace {

/// Close to the rotation vector, and equal to it for small turns, without an arc tangent.
Vec3 turnError(const Quat& turn)
{
    return Vec3{turn.x, turn.y, turn.z} * (std::copysign(6.0, turn.w) / (2 + std::abs(turn.w)));
}

/// 1/n! for n = first, first + 2, ..., with signs that alternate.
constexpr std::array<double, 8> taylorTerms(int first)
{
    std::array<double, 8> terms{1};
    for (int i = 1, n = first + 2; i < 8; ++i, n += 2)
        terms[i] = -terms[i - 1] / (n * (n - 1));
    return terms;
}

/// In pairs, which the processor works out side by side.
double polynomial(const std::array<double, 8>& terms, double x)
{
    const auto pair = [&](int first) { return terms[first] + terms[first + 1] * x; };
    const double square = x * x;
    return pair(0) + pair(2) * square + (pair(4) + pair(6) * square) * (square * square);
}

/// `unturned` once a hinge has turned by `angle`. The library's sine and cosine would be half of all the time
/// spent, and a quarter of an angle within half a turn is small enough for a short series.
Quat turnedHinge(const Quat& unturned, const Quat& halfTurned, double angle)
{
    constexpr auto cosineTerms = taylorTerms(0);
    constexpr auto sineTerms = taylorTerms(1);
    const double quarter = (angle - 2 * pi * std::rint(angle * (0.5 / pi))) / 4;
    const double sine = quarter * polynomial(sineTerms, quarter * quarter);
    const double ofHalfTurned = 2 * sine * polynomial(cosineTerms, quarter * quarter);
    const double ofUnturned = 1 - 2 * sine * sine;
    return {unturned.w * ofUnturned + halfTurned.w * ofHalfTurned,
            unturned.x * ofUnturned + halfTurned.x * ofHalfTurned,
            unturned.y * ofUnturned + halfTurned.y * ofHalfTurned,
            unturned.z * ofUnturned + halfTurned.z * ofHalfTurned};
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
        halfTurns_.push_back(joint.origin.rotation * Quat{0, joint.axis.x, joint.axis.y, joint.axis.z});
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

[[gnu::flatten]] Miss Linkage::place(std::span<const JointValue> values)
{
    Pose frame;
    Pose* placed = frames_.data();
    const Quat* halfTurn = halfTurns_.data();
    for (const ChainJoint& joint : chain_->joints) {
        if (joint.type == JointType::Hinge) {
            const double angle = joint.multiplier * values[joint.variable].amount + joint.offset;
            frame = frame * Pose{joint.origin.position, turnedHinge(joint.origin.rotation, *halfTurn, angle)};
        } else {
            frame = frame * joint.origin * joint.motion(values);
        }
        ++halfTurn;
        *placed++ = frame;
    }
    *placed = frame = frame * chain_->tip;

    const Vec3 shift = goal_.position - frame.position;
    const Vec3 turn = aim_ == Aim::FullPose ? turnError(goal_.rotation * frame.rotation.inverse()) : Vec3{};
    const Vec3 scaled = shift * (1 / unit_);
    return {Twist(scaled.x, scaled.y, scaled.z, turn.x, turn.y, turn.z), scaled.dot(scaled) + turn.dot(turn),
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

[[gnu::flatten]] Jacobian& Linkage::jacobian()
{
    const double turning = aim_ == Aim::FullPose ? 1 : 0;
    const Vec3 effector = frames_.back().position;
    // Variables come in the order of their first joints, so a column seen before is a mimic joint's.
    Eigen::Index filled = 0;
    const auto add = [&](Eigen::Index freedom, const Vec3& linear, const Vec3& angular) {
        const Vec3 turn = angular * turning;
        if (freedom < filled) {
            jacobian_.col(freedom) += Twist(linear.x, linear.y, linear.z, turn.x, turn.y, turn.z);
            return;
        }
        jacobian_.col(filled++) << linear.x, linear.y, linear.z, turn.x, turn.y, turn.z;
    };
    for (std::size_t i = 0; i < chain_->joints.size(); ++i)
        eachMotion(i, effector, add);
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
