#include "core/record/Trail.h"

#include <algorithm>

namespace simwright {

void Trail::add(Time time, const Pose& pose)
{
    const Since<Pose> before = std::exchange(last_, {time, pose});
    if (corners_.empty()) {
        corners_.push_back({time, pose.position});
        return;
    }
    if (pose == before.value)
        return;
    if (spells_.empty())
        spells_.push_back({{before.time, time}});
    else if (const Spell last = spells_.back(); last.span.end < before.time)
        spells_.push_back({{before.time, time}, last.earlier + last.span.end - last.span.start});
    else
        spells_.back().span.end = time;

    const Vec3 step = pose.position - before.value.position;
    if (step == Vec3{})
        return;
    const Corner next{time, pose.position, corners_.back().distance + step.length()};
    const Vec3 leg = corners_.size() > 1 ? corners_.back().position - corners_.end()[-2].position : Vec3{};
    if ((leg.normalized() - step.normalized()).length() < 1e-6)
        corners_.pop_back();
    corners_.push_back(next);
}

Travel Trail::upTo(Time time)
{
    const Stream& poses = *track_.poses;
    for (const std::size_t needed = std::min(poses.size(), poses.countUpTo(time) + 1); rowsRead_ < needed;
         ++rowsRead_) {
        add(poses.time(rowsRead_), poseInRow(poses.row(rowsRead_), track_.slot));
        noteBlockUse(poses.width() * sizeof(double));
    }
    Travel travel;
    const Vec3 position = poseAt(track_, time).position;
    for (const Corner& corner :
         std::span(corners_.begin(), std::ranges::upper_bound(corners_, time, {}, &Corner::time))) {
        travel.path.push_back(corner.position);
        travel.distance = corner.distance + (position - corner.position).length();
    }
    if (travel.path.empty() || travel.path.back() != position)
        travel.path.push_back(position);
    const auto later =
        std::ranges::upper_bound(spells_, time, {}, [](const Spell& spell) { return spell.span.start; });
    if (later != spells_.begin())
        travel.timeMoving = later[-1].earlier + std::min(time, later[-1].span.end) - later[-1].span.start;
    return travel;
}

} // namespace simwright
