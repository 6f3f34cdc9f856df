#pragma once

#include <simwright/Strategy.h>
#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// What a step of a plan may hold. No two robots may end a step in one cell, or swap cells in it.
/// A robot may enter a cell that another leaves in the same step.
struct MoveRules {
    /// True: Wait, Forward, TurnRight and TurnLeft. False: Wait, and a move in any of the four directions.
    bool turnsTakeAStep = true;
    /// A closed ring of robots that each enter the cell of the next. Real robots cannot drive one.
    bool allowsRings = true;
    /// The goals never change, and the run ends once every robot is on its own.
    bool isOneShot = false;
};

enum class Action : std::uint8_t { Wait, Forward, TurnRight, TurnLeft, East, South, West, North };

constexpr Action moveTowards(Heading heading)
{
    return static_cast<Action>(static_cast<int>(Action::East) + static_cast<int>(heading));
}

/// A robot, where the plan so far leaves it. That is nearly always where its last action led. The exception
/// is continuous motion, which takes back the moves that a blocked cell makes impossible.
struct Traveller {
    CellId cell = CellId::None;
    Heading heading = Heading::East;
    /// CellId::None: it may stand anywhere.
    CellId goal = CellId::None;
    /// The goal after that, if it is known.
    CellId nextGoal = CellId::None;
    /// It has no work. Its goal is a place to park, and others may push it off.
    bool isIdle = false;
    /// Above 0 it must wait in this step, and is expected to for this many: it is loading, charging or late.
    int heldFor = 0;
    /// Seconds to spare before its task is late.
    double slack = std::numeric_limits<double>::infinity();
};

struct Traffic {
    /// By RobotId.
    std::span<const Traveller> robots;
    /// Free cells in which sensors have found something that stays. No robot may enter them.
    std::span<const CellId> blocked;
};

/// Moves the robots. The world uses the scenario's first planner.
///
/// `step` is called once a step in grid motion, and about once for each cell driven in continuous motion.
/// A planner sees the map and the robots, and never the people. The world rejects a step that breaks the
/// rules, enters a wall or a blocked cell, goes against a lane, or moves a held robot.
class Planner : public Strategy {
public:
    static QString contract() { return QStringLiteral("warehouse.planner/1"); }

    /// Called once, before the first step. The grid outlives the planner's last call.
    virtual void begin(const Grid& grid, const MoveRules& rules) = 0;
    /// `actions` has one entry a robot, and starts as Wait.
    virtual void step(const Traffic& traffic, std::span<Action> actions) = 0;
};

struct RouteRequest {
    RobotId robot = RobotId::None;
    CellId from = CellId::None;
    CellId goal = CellId::None;
    /// Where this robot's own sensors have found something.
    std::span<const CellId> blocked;
};

/// A robot stands because its sensors report something in its way.
struct Conflict {
    RobotId robot = RobotId::None;
    /// Since it stopped, or last chose to go round.
    Time waited{};
    /// Conflicts since it last reached another cell.
    int attempts = 0;
};

enum class Reaction { Wait, GoRound };

/// A planner whose robots, in continuous motion, reserve nothing: each follows a route of its own and
/// avoids the rest by its sensors alone. There `step` is not called.
class Router : public Planner {
public:
    /// The cells after `from`, up to the goal: each a move of Grid::after or Grid::afterDiagonal.
    /// Empty if there is no way; the robot asks again later.
    virtual std::vector<CellId> route(const RouteRequest& request) = 0;
    /// Called on every tick of a conflict. GoRound asks for a new route, with the sensed cells blocked.
    virtual Reaction react(const Conflict& conflict) = 0;
};

} // namespace simwright::warehouse
