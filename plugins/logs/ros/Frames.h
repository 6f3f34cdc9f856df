#pragma once

#include <simwright/Math.h>
#include <simwright/Time.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace simwright::ros {

/// The poses of one frame in another, over time.
struct Track {
    std::string parent;
    /// Empty if the messages do not say.
    std::string child;
    std::map<Time, Pose> poses;
    bool moves = false;

    void add(Time time, const Pose& pose);
    /// Empty more than a second outside the poses of a frame that moves.
    std::optional<Pose> at(Time time) const;
};

/// From a frame up to another: each track's parent is the next one's child.
struct Chain {
    std::vector<const Track*> tracks;
    std::string top;

    bool moves() const;
    std::optional<Pose> at(Time time) const;
};

/// What a bag says of where things are: its TF tree, and its topics of poses.
struct Frames {
    /// By child frame.
    std::map<std::string, Track> transforms;
    /// By topic.
    std::map<std::string, Track> poseTopics;

    /// Up the TF tree, to `top` or else to its root.
    Chain chain(const std::string& frame, const std::string& top) const;
};

} // namespace simwright::ros
