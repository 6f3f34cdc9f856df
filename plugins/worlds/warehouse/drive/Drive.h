#pragma once

#include <simwright/World.h>
#include <simwright/warehouse/Planner.h>

namespace simwright::warehouse {

/// What the dispatcher wants of a robot.
struct Errand {
    /// These three and `slack` are as in Traveller.
    CellId goal = CellId::None;
    CellId nextGoal = CellId::None;
    bool isIdle = true;
    double slack = std::numeric_limits<double>::infinity();
    /// It stays where it is until then: it is loading or charging, or with Time::max() its battery is flat.
    Time staysUntil{};
};

enum class Gait {
    Standing,
    Driving,
    Turning,
    /// For another robot.
    Waiting,
    /// For something that its sensors report.
    Yielding,
    /// A random delay.
    Delayed,
};

/// Where a robot really is, at the end of the last step.
struct Progress {
    /// The one under its centre.
    CellId cell = CellId::None;
    Heading heading = Heading::East;
    /// It stands at the centre of `cell`, and has no move left to carry out.
    bool isAtRest = true;
    Gait gait = Gait::Standing;
    // Since the start.
    double metresDriven = 0;
    double radiansTurned = 0;
};

/// A motion model. It consults the planner, and adds the robots' bodies and mounts to the scene.
class Drive {
public:
    virtual ~Drive() = default;

    /// As World::step. A robot that is not idle stops on its goal, and stays until its errand changes.
    virtual Time step(Time now, Time limit, std::span<const Errand> errands) = 0;
    /// By RobotId, as the errands are.
    virtual std::span<const Progress> progress() const = 0;
    /// The time for one cell at full speed.
    virtual Time cellTime() const = 0;
    virtual Motion motionOf(BodyId body, Time time) const = 0;
    virtual Shapes draw() const { return {}; }
    /// Sets its metrics.
    virtual void finish() = 0;
};

} // namespace simwright::warehouse
