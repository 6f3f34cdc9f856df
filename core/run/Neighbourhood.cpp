#include "core/run/Neighbourhood.h"

#include <algorithm>

namespace simwright {

void Neighbourhood::takeInNewSensors()
{
    for (auto index = static_cast<std::uint32_t>(poses_.size()); index < sensors_.size(); ++index) {
        const MountedSensor& sensor = *sensors_[index];
        const Pose& pose = poses_.emplace_back(
            sensor.isFixed ? scene_.motion(sensor.carrier, {}).pose * sensor.offset : Pose{});
        if (sensor.isFixed)
            fixed_.place(index, {pose.position, pose.position});
        else
            carried_.push_back(index);
    }
    circles_.assign(sensors_.size(), {});
}

const std::vector<std::uint32_t>& Neighbourhood::candidatesOf(std::uint32_t index, const Vec3& position,
                                                              double radius)
{
    Circle& circle = circles_[index];
    if (circle.centre == position && circle.radius == radius)
        return circle.candidates;
    const Vec3 reach = Vec3{1, 1, 1} * (radius + 1e-6);
    BoundsTree::Keys keys;
    fixed_.collect({position - reach, position + reach}, keys);
    circle = {position, radius, carried_};
    std::ranges::copy_if(keys, std::back_inserter(circle.candidates), [&](std::uint32_t key) {
        return (poses_[key].position - position).length() <= radius;
    });
    std::erase(circle.candidates, index);
    std::ranges::sort(circle.candidates);
    return circle.candidates;
}

std::vector<Neighbour> Neighbourhood::of(const MountedSensor& sensor, const Vec3& position, double radius,
                                         Time time)
{
    if (poses_.size() < sensors_.size())
        takeInNewSensors();
    const std::vector<std::uint32_t>& candidates = candidatesOf(sensor.index, position, radius);
    std::vector<Neighbour> found;
    found.reserve(candidates.size());
    const FiringGroup* group = nullptr;
    std::optional<Time> last;
    std::optional<Time> next;
    for (const std::uint32_t index : candidates) {
        const MountedSensor& other = *sensors_[index];
        if (other.carrier != BodyId::None && !scene_.contains(other.carrier))
            continue;
        const Pose pose =
            other.isFixed ? poses_[index] : scene_.motion(other.carrier, time).pose * other.offset;
        if (!other.isFixed && (pose.position - position).length() > radius)
            continue;
        if (other.group != group) {
            group = other.group;
            const std::size_t fired = group->schedule.countUpTo(time);
            last = fired > 0 ? group->schedule.firing(fired - 1) : std::nullopt;
            next = group->schedule.firing(fired);
        }
        found.push_back({infos_[index].id, infos_[index].type, pose, last, next});
    }
    return found;
}

} // namespace simwright
