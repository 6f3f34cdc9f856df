#include "Route.h"

#include <algorithm>

namespace simwright::rig {
namespace {

constexpr double negligibleAngle = 1e-6;
/// A sharper corner is a reversal, which no arc can round.
constexpr double sharpestRounded = radians(175);

std::vector<Leg> straightLegs(std::span<const Vec3> points, bool facesPath)
{
    std::vector<Leg> legs;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const Vec3 span = points[i + 1] - points[i];
        legs.push_back(
            {.start = points[i], .tangent = span.normalized(), .length = span.length(), .point = i});
    }
    // A vertical leg keeps the heading before it, or takes the first there is.
    const auto hasHeading = [](const Leg& leg) {
        return std::hypot(leg.tangent.x, leg.tangent.y) > negligibleAngle;
    };
    const auto first = std::ranges::find_if(legs, hasHeading);
    if (!facesPath || first == legs.end())
        return legs;
    Vec3 facing = first->tangent;
    for (Leg& leg : legs) {
        if (hasHeading(leg))
            facing = leg.tangent;
        leg.heading = std::atan2(facing.y, facing.x);
    }
    return legs;
}

/// Shortens `before` and `after` by at most `room` each, and returns the arc that joins them.
Leg roundCorner(Leg& before, Leg& after, double angle, double radius, double room)
{
    const double cut = std::min(radius * std::tan(angle / 2), room);
    const double curvature = std::tan(angle / 2) / cut;
    const double length = angle / curvature;
    const Leg arc{.start = after.start - before.tangent * cut,
                  .tangent = before.tangent,
                  .normal = (after.tangent - before.tangent * before.tangent.dot(after.tangent)).normalized(),
                  .curvature = curvature,
                  .length = length,
                  .heading = before.heading,
                  .headingPerMetre = wrapAngle(after.heading - before.heading) / length,
                  .point = after.point};
    before.length = std::max(0.0, before.length - cut);
    after.start = after.start + after.tangent * cut;
    after.length -= cut;
    return arc;
}

std::vector<Leg> withCorners(const std::vector<Leg>& straights, double radius)
{
    std::vector<Leg> legs{straights.front()};
    legs.front().startsAtRest = true;
    for (std::size_t i = 1; i < straights.size(); ++i) {
        const Leg& before = straights[i - 1];
        Leg after = straights[i];
        const double angle =
            std::atan2(before.tangent.cross(after.tangent).length(), before.tangent.dot(after.tangent));
        if (angle > negligibleAngle && radius > 0 && angle < sharpestRounded)
            legs.push_back(
                roundCorner(legs.back(), after, angle, radius, std::min(before.length, after.length) / 2));
        else
            after.startsAtRest = angle > negligibleAngle;
        legs.push_back(after);
    }
    return legs;
}

double topSpeed(const Leg& leg, const RouteLimits& limits)
{
    double speed = limits.speed;
    if (leg.curvature > 0)
        speed = std::min(speed, std::sqrt(limits.acceleration / leg.curvature));
    if (leg.headingPerMetre != 0)
        speed = std::min(speed, limits.turnRate / std::abs(leg.headingPerMetre));
    return speed;
}

/// One pass forwards finds what can be reached, and one backwards what can be braked from.
void assignSpeeds(std::vector<Leg>& legs, const RouteLimits& limits)
{
    const auto across = [&](const Leg& leg, double speed) {
        return std::min(leg.topSpeed, std::sqrt(speed * speed + 2 * limits.acceleration * leg.length));
    };
    double speed = 0;
    for (Leg& leg : legs) {
        leg.topSpeed = topSpeed(leg, limits);
        leg.entrySpeed = leg.startsAtRest ? 0 : std::min(speed, leg.topSpeed);
        speed = across(leg, leg.entrySpeed);
    }
    speed = 0;
    for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) {
        leg->exitSpeed = speed;
        speed = leg->entrySpeed = std::min(leg->entrySpeed, across(*leg, speed));
    }
}

} // namespace

Motion Leg::motionAt(double distance, double speed, double acceleration) const
{
    const double swept = curvature * distance;
    const Vec3 ahead = tangent * std::cos(swept) + normal * std::sin(swept);
    const Vec3 inwards = normal * std::cos(swept) - tangent * std::sin(swept);
    const Vec3 position = start + (curvature > 0 ? (normal - inwards) / curvature : tangent * distance);
    return {.pose = {position, Quat::fromYaw(heading + headingPerMetre * distance)},
            .velocity = ahead * speed,
            .angularVelocity = {0, 0, headingPerMetre * speed},
            .acceleration = ahead * acceleration + inwards * (curvature * speed * speed),
            .angularAcceleration = {0, 0, headingPerMetre * acceleration}};
}

std::vector<Leg> planRoute(std::span<const Vec3> points, const RouteLimits& limits)
{
    std::vector<Leg> legs = withCorners(straightLegs(points, limits.facesPath), limits.cornerRadius);
    assignSpeeds(legs, limits);
    return legs;
}

} // namespace simwright::rig
