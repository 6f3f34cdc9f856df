#include "Frames.h"

#include <algorithm>

namespace simwright::ros {

void Track::add(Time time, const Pose& pose)
{
    moves = moves || (!poses.empty() && poses.begin()->second != pose);
    poses.insert_or_assign(poses.end(), time, pose);
}

std::optional<Pose> Track::at(Time time) const
{
    constexpr std::chrono::seconds hold{1};
    if (poses.empty())
        return std::nullopt;
    if (!moves || poses.size() == 1)
        return poses.begin()->second;
    const auto after = poses.lower_bound(time);
    if (after == poses.begin() || after == poses.end()) {
        const auto& [end, pose] = after == poses.end() ? *poses.rbegin() : *after;
        return std::chrono::abs(time - end) <= hold ? std::optional(pose) : std::nullopt;
    }
    const auto before = std::prev(after);
    return interpolate(before->second, after->second,
                       toSeconds(time - before->first) / toSeconds(after->first - before->first));
}

bool Chain::moves() const
{
    return std::ranges::any_of(tracks, &Track::moves);
}

std::optional<Pose> Chain::at(Time time) const
{
    Pose pose;
    for (const Track* track : tracks) {
        const std::optional<Pose> step = track->at(time);
        if (!step)
            return std::nullopt;
        pose = *step * pose;
    }
    return pose;
}

Chain Frames::chain(const std::string& frame, const std::string& top) const
{
    // A damaged tree may have a loop.
    constexpr std::size_t longest = 64;
    Chain chain{{}, frame};
    while (chain.top != top && transforms.contains(chain.top) && chain.tracks.size() < longest) {
        chain.tracks.push_back(&transforms.at(chain.top));
        chain.top = chain.tracks.back()->parent;
    }
    return chain;
}

} // namespace simwright::ros
