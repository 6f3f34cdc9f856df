#include <simwright/Math.h>

#include <algorithm>

namespace simwright {

Quat Quat::aboutAxis(const Vec3& unitAxis, double angle)
{
    const Vec3 part = unitAxis * std::sin(angle / 2);
    return {std::cos(angle / 2), part.x, part.y, part.z};
}

Quat Quat::fromRollPitchYaw(const Vec3& angles)
{
    return fromYaw(angles.z) * aboutAxis({0, 1, 0}, angles.y) * aboutAxis({1, 0, 0}, angles.x);
}

Quat Quat::lookingAlong(const Vec3& direction)
{
    const double level = std::hypot(direction.x, direction.y);
    const double yaw = level > 1e-12 ? std::atan2(direction.y, direction.x) : 0;
    return fromRollPitchYaw({0, std::atan2(-direction.z, level), yaw});
}

Vec3 Quat::rollPitchYaw() const
{
    const Vec3 forward = *this * Vec3{1, 0, 0};
    const Vec3 left = *this * Vec3{0, 1, 0};
    const double level = std::hypot(forward.x, forward.y);
    const double pitch = std::atan2(-forward.z, level);
    // Looking straight up or down, roll and yaw turn about one axis: give it all to yaw.
    if (level < 1e-7)
        return {0, pitch, std::atan2(-left.x, left.y)};
    return {std::atan2(left.z, (*this * Vec3{0, 0, 1}).z), pitch, std::atan2(forward.y, forward.x)};
}

Pose interpolate(const Pose& from, const Pose& to, double share)
{
    Quat turn = from.rotation.inverse() * to.rotation;
    if (turn.w < 0)
        turn = {-turn.w, -turn.x, -turn.y, -turn.z};
    const Vec3 axis{turn.x, turn.y, turn.z};
    const double angle = 2 * std::atan2(axis.length(), turn.w);
    return {from.position + (to.position - from.position) * share,
            from.rotation * Quat::aboutAxis(axis.normalized(), angle * share)};
}

Motion Motion::carrying(const Pose& offset) const
{
    const Vec3 arm = pose.rotation * offset.position;
    const Vec3 swing = angularVelocity.cross(arm);
    return {pose * offset, velocity + swing, angularVelocity,
            acceleration + angularAcceleration.cross(arm) + angularVelocity.cross(swing),
            angularAcceleration};
}

} // namespace simwright
