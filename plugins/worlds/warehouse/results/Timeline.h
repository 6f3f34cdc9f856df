#pragma once

#include "warehouse/work/Operations.h"

namespace simwright::warehouse {

enum class Activity {
    Parked,
    Returning,
    Fetching,
    Handling,
    Carrying,
    Waiting,
    Yielding,
    Stalled,
    // The rest need batteries that run down.
    SeekingCharge,
    Charging,
    Flat,
};

constexpr std::size_t activityCount = static_cast<std::size_t>(Activity::Flat) + 1;

/// By Activity.
const std::vector<ChannelState>& activityStates();

/// A channel for each robot that says what it is doing, and the time that it has spent on each activity.
class Timeline {
public:
    Timeline(const Operations& operations, WorldContext& context);

    /// Once the errands of a step are known.
    void follow(Time now);
    Time timeOn(RobotId robot, Activity activity, Time now) const;

private:
    struct Line {
        ChannelId channel{};
        std::optional<Activity> activity;
        Time since{};
        Time lastUnhindered{};
        std::array<Time, activityCount> totals{};
    };

    Activity activityOf(RobotId robot, Line& line, Time now) const;

    const Operations& operations_;
    WorldContext& context_;
    Time shortestWait_;
    List<RobotId, Line> lines_;
};

} // namespace simwright::warehouse
