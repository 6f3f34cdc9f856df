#include "Acoustics.h"

#include <algorithm>

namespace simwright::ultrasonic {
namespace {

/// With the default limit and best share, the logistic curve passes 62% at 30 degrees and 2% at 40.
constexpr double slantFalloff = radians(2.2);

/// Rangers that fire this close in time share a trigger.
constexpr Time sameTrigger = std::chrono::microseconds(100);

/// Whether `point` would be in `beam` if the beam were at `pose`, at any range.
bool isInBeam(const Beam& beam, const Pose& pose, const Vec3& point)
{
    const Vec3 local = pose.inverse() * point;
    return local.x > 0 && std::hypot(local.y, local.z) <= beam.radius + local.x * std::tan(beam.halfAngle);
}

/// How far a neighbour's pulse travels to the ranger: straight if they face each other, else by the target.
double pathFrom(const Pose& neighbour, const std::optional<Hit>& target, const Beam& beam)
{
    const Vec3& listener = beam.pose.position;
    const double direct = (neighbour.position - listener).length();
    if (isInBeam(beam, beam.pose, neighbour.position) && isInBeam(beam, neighbour, listener) &&
        (!target || direct <= target->distance))
        return direct;
    if (!target)
        return noReturn;
    const Vec3 outward = target->point - neighbour.position;
    if (outward.dot(neighbour.forward()) <= 0 || outward.dot(target->normal) > 0)
        return noReturn;
    return outward.length() + target->distance;
}

} // namespace

double soundSpeed(double temperatureC)
{
    return 331.3 * std::sqrt(1 + temperatureC / 273.15);
}

double SlantModel::echoDistance(Sample& sample, const Hit& hit, const Beam& beam) const
{
    const Vec3 axis = beam.pose.forward();
    const double slant = std::acos(std::min(1.0, std::abs(axis.dot(hit.normal))));
    Random& random = sample.random();
    if (random.chance(bestShare / (1 + std::exp((slant - limit) / slantFalloff))))
        return hit.distance;
    if (random.chance(lostShare))
        return noReturn;

    // The mirrored pulse comes back from the next surface, or else from clutter that the scene leaves out.
    constexpr double clearance = 1e-3;
    const Vec3 mirrored = axis - hit.normal * (2 * axis.dot(hit.normal));
    const double remaining = std::max(0.0, beam.maxRange - hit.distance);
    const auto next = sample.scene().cast({hit.point + hit.normal * clearance, mirrored, remaining});
    return hit.distance + (next ? (next->point - hit.point).length() : random.uniform(0, remaining));
}

double CrossTalkModel::phantomDistance(const Sample& sample, const std::optional<Hit>& target,
                                       const Beam& beam, double speed) const
{
    // A pulse from longer ago has gone farther than any path, and a later one comes too late.
    const Time audible = fromSeconds(2 * beam.maxRange / speed) + sameTrigger;
    const auto mayBeHeard = [&, now = sample.time()](const std::optional<Time>& firing) {
        const Time apart = firing ? std::chrono::abs(*firing - now) : Time{};
        return apart > sameTrigger && apart <= audible;
    };
    double nearest = noReturn;
    for (const Neighbour& neighbour : sample.neighbours(radius)) {
        if ((!mayBeHeard(neighbour.lastFiring) && !mayBeHeard(neighbour.nextFiring)) ||
            neighbour.type != QLatin1String("ultrasonic"))
            continue;
        const double path = pathFrom(neighbour.pose, target, beam);
        if (path > 2 * beam.maxRange)
            continue;
        for (const std::optional<Time>& firing : {neighbour.lastFiring, neighbour.nextFiring}) {
            if (!mayBeHeard(firing))
                continue;
            const double distance = (toSeconds(*firing - sample.time()) * speed + path) / 2;
            if (distance >= minRange)
                nearest = std::min(nearest, distance);
        }
    }
    return nearest;
}

} // namespace simwright::ultrasonic
