#pragma once

#include "warehouse/work/Operations.h"

#include <map>

namespace simwright::warehouse {

/// The items on the robots' backs. They are bodies, so that they move as smoothly as their robots do.
class Cargo {
public:
    Cargo(const Operations& operations, const Drive& drive, WorldContext& context);

    void follow(const News& news);
    /// Empty for any other body.
    std::optional<Motion> motionOf(BodyId body, Time time) const;

private:
    void measureRobots();
    void load(const Milestone& milestone, Time now);

    const Operations& operations_;
    const Drive& drive_;
    WorldContext& context_;
    BodyId firstRobot_ = BodyId::None;
    Box box_;
    Pose seat_;
    std::size_t loadCount_ = 0;
    std::map<RobotId, BodyId> loads_;
    /// The body of the robot under each.
    std::map<BodyId, BodyId> carriers_;
};

} // namespace simwright::warehouse
