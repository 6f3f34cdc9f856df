#include "strategies/solving/JointSpace.h"

#include "armlab/kinematics/Kinematics.h"

namespace simwright::armlab {
namespace {

constexpr double wholeTurn = 2 * pi;

Vec3 vectorAt(const Eigen::VectorXd& step, Eigen::Index first)
{
    return {step[first], step[first + 1], step[first + 2]};
}

bool lockBall(Eigen::Ref<Eigen::MatrixXd> rates, const Quat& turn, double limit, const Vec3& push)
{
    // Only the part of a step along the turn's own axis changes its angle.
    const Vec3 bend = rotationVector(turn);
    const Vec3 out = (limit > 0 ? bend : push).normalized();
    if (bend.length() < limit - 1e-9 || out.dot(push) <= 1e-9 * push.length())
        return false;
    for (Eigen::Index row = 0; row < rates.rows(); ++row) {
        const Vec3 rate{rates(row, 0), rates(row, 1), rates(row, 2)};
        const Vec3 kept = limit > 0 ? rate - out * out.dot(rate) : Vec3{};
        rates.row(row) << kept.x, kept.y, kept.z;
    }
    return true;
}

} // namespace

JointSpace::JointSpace(const Linkage& linkage) : freedoms_(linkage.freedoms())
{
    const Chain& chain = linkage.chain();
    for (const Variable& variable : chain.variables) {
        ranges_.push_back({variable, variable.type == JointType::Slide ? linkage.unit() : 1,
                           variable.type == JointType::Hinge});
    }
    for (const ChainJoint& joint : chain.joints) {
        if (joint.type != JointType::Hinge || joint.multiplier != std::round(joint.multiplier))
            ranges_[joint.variable].isPeriodic = false;
    }
}

JointValues JointSpace::legal(std::span<const JointValue> values) const
{
    JointValues result(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        result[i] = legal(i, values[i]);
    return result;
}

JointValue JointSpace::legal(std::size_t variable, JointValue value, AtLimit atLimit) const
{
    const Range& range = ranges_[variable];
    if (range.type == JointType::Ball) {
        if (range.upper < pi) {
            if (const Vec3 turn = rotationVector(value.turn); turn.length() > range.upper)
                value.turn = Quat::aboutAxis(turn.normalized(), range.upper);
        }
        return value;
    }
    if (value.amount >= range.lower && value.amount <= range.upper)
        return value;
    if (atLimit == AtLimit::Wrap && range.isPeriodic && std::isfinite(range.upper - range.lower))
        value.amount -= wholeTurn * std::round((value.amount - (range.lower + range.upper) / 2) / wholeTurn);
    value.amount = std::min(std::max(value.amount, range.lower), range.upper);
    return value;
}

void JointSpace::move(JointValues& values, const Eigen::VectorXd& step, AtLimit atLimit) const
{
    Eigen::Index freedom = 0;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        const Range& range = ranges_[i];
        JointValue& value = values[i];
        if (range.type == JointType::Ball) {
            value.turn = normalized(fromRotationVector(vectorAt(step, freedom)) * value.turn);
            value = legal(i, value);
        } else {
            value.amount += step[freedom] * range.scale;
            if (value.amount < range.lower || value.amount > range.upper)
                value = legal(i, value, atLimit);
        }
        freedom += freedomsOf(range.type);
    }
}

Eigen::VectorXd JointSpace::stepBetween(const JointValues& from, const JointValues& to) const
{
    Eigen::VectorXd step(freedoms_);
    Eigen::Index freedom = 0;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        if (ranges_[i].type == JointType::Ball) {
            const Vec3 turn = rotationVector(to[i].turn * from[i].turn.inverse());
            for (int axis = 0; axis < 3; ++axis)
                step[freedom++] = turn[axis];
        } else {
            step[freedom++] = (to[i].amount - from[i].amount) / ranges_[i].scale;
        }
    }
    return step;
}

void JointSpace::scatter(JointValues& values, Random& random) const
{
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        const Range& range = ranges_[i];
        if (range.type == JointType::Ball) {
            const Vec3 axis{random.normal(), random.normal(), random.normal()};
            values[i].turn = Quat::aboutAxis(axis.normalized(), random.uniform(0, std::min(range.upper, pi)));
        } else if (std::isfinite(range.upper - range.lower)) {
            values[i].amount = random.uniform(range.lower, range.upper);
        } else {
            values[i] = legal(i, {values[i].amount + range.scale * random.uniform(-pi, pi), {}});
        }
    }
}

void JointSpace::nudge(JointValues& values, double size, Random& random) const
{
    Eigen::VectorXd step(freedoms_);
    for (double& part : step)
        part = random.uniform(-size, size);
    move(values, step);
}

void JointSpace::unwind(JointValues& values, std::span<const JointValue> start) const
{
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        const Range& range = ranges_[i];
        double& amount = values[i].amount;
        if (!range.isPeriodic || std::abs(start[i].amount - amount) <= pi)
            continue;
        const double turns = std::clamp(std::round((start[i].amount - amount) / wholeTurn),
                                        std::ceil((range.lower - amount) / wholeTurn),
                                        std::floor((range.upper - amount) / wholeTurn));
        amount = std::clamp(amount + turns * wholeTurn, range.lower, range.upper);
    }
}

JointSpace JointSpace::around(const JointValues& centre, double angle) const
{
    JointSpace near = *this;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        if (Range& range = near.ranges_[i]; range.type == JointType::Hinge) {
            range.lower = std::max(range.lower, centre[i].amount - angle);
            range.upper = std::min(range.upper, centre[i].amount + angle);
        }
    }
    return near;
}

bool JointSpace::lock(Eigen::Ref<Eigen::MatrixXd> rates, const JointValues& values,
                      const Eigen::VectorXd& step, AtLimit atLimit) const
{
    bool hasLocked = false;
    Eigen::Index freedom = 0;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        const Range& range = ranges_[i];
        if (range.type != JointType::Ball) {
            const bool presses = (values[i].amount >= range.upper && step[freedom] > 0) ||
                                 (values[i].amount <= range.lower && step[freedom] < 0);
            const bool wraps =
                atLimit == AtLimit::Wrap && range.isPeriodic && range.upper - range.lower >= wholeTurn;
            if (presses && !wraps) {
                rates.col(freedom).setZero();
                hasLocked = true;
            }
        } else if (range.upper < pi) {
            hasLocked |=
                lockBall(rates.middleCols<3>(freedom), values[i].turn, range.upper, vectorAt(step, freedom));
        }
        freedom += freedomsOf(range.type);
    }
    return hasLocked;
}

} // namespace simwright::armlab
