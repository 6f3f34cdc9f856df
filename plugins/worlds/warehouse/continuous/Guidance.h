#pragma once

#include "warehouse/continuous/Robot.h"
#include "warehouse/drive/StepTimer.h"

namespace simwright::warehouse {

/// What the parts of continuous motion share. All of it outlives them.
struct Fleet {
    const Layout& layout;
    const Grid& grid;
    const RobotModel& model;
    std::vector<Robot>& robots;
    RunContext& context;

    Time cellTime() const { return fromSeconds(grid.cellSize() / model.driving.speed); }
};

/// Turns what a planner says into legs. Robots are numbered as by RobotId.
class Guidance {
public:
    virtual ~Guidance() = default;

    /// At the start of each tick, once the robots have read their sensors.
    virtual void update(Time now, std::span<const Errand> errands) = 0;
    virtual Leg legOf(std::size_t robot) = 0;
    /// It stands at the centre of a cell, with nothing left to carry out.
    virtual bool isAtRest(std::size_t robot) const = 0;
    /// The cells whose centres it has yet to reach, as far as they are planned.
    virtual std::vector<CellId> routeOf(std::size_t robot) const = 0;
    virtual void finish() = 0;
};

/// Executes a planner's steps through an ActionGraph.
std::unique_ptr<Guidance> makeStepGuidance(const Fleet& fleet, const Bound<Planner>& planner);
/// Gives each robot a route of its own.
std::unique_ptr<Guidance> makeRouteGuidance(const Fleet& fleet, const Bound<Router>& router);

} // namespace simwright::warehouse
