#pragma once

#include "warehouse/drive/CollisionCount.h"
#include "warehouse/drive/Drive.h"
#include "warehouse/drive/PlanCheck.h"
#include "warehouse/drive/RobotBodies.h"
#include "warehouse/drive/StepTimer.h"

namespace simwright::warehouse {

/// The world's "grid_moves".
Property gridMovesProperty();
/// From the world's settings. A one-shot problem always has four-way moves.
MoveRules gridMoveRules(const Settings& world, bool isOneShot);

/// The motion of the public benchmarks: all robots make one action together, each second.
class GridDrive final : public Drive {
public:
    /// The layout must outlive it. With no `planner.strategy` the robots stand. They are made smaller than
    /// `size` if they would otherwise touch.
    GridDrive(const Layout& layout, const MoveRules& rules, const Bound<Planner>& planner,
              WorldContext& context, const RobotSize& size = {});

    Time step(Time now, Time limit, std::span<const Errand> errands) override;
    std::span<const Progress> progress() const override { return progress_; }
    Time cellTime() const override { return stepTime; }
    Motion motionOf(BodyId body, Time time) const override;
    void finish() override;

private:
    static constexpr Time stepTime = std::chrono::seconds(1);

    void begin();
    void plan(Time now, std::span<const Errand> errands);
    void setOff();
    void arrive();
    void writePaths();

    const Grid& grid_;
    MoveRules rules_;
    Bound<Planner> planner_;
    WorldContext& context_;
    RobotBodies bodies_;
    PlanCheck check_;
    CollisionCount collisions_;
    TableId paths_;

    /// Where the robots are at the end of the step that began at `stepStart_`.
    std::vector<Traveller> travellers_;
    std::vector<CellId> fromCells_;
    std::vector<CellId> toCells_;
    std::vector<Heading> fromHeadings_;
    std::vector<Action> actions_;
    std::vector<Progress> progress_;
    std::vector<int> waitsInARow_;
    Time stepStart_{};
    /// A command can fall due within a step, which then takes several ticks.
    bool isMidStep_ = false;
    int stepsDone_ = 0;
    StepTimer plannerTimer_;
    StepTimer stepTimer_;
};

} // namespace simwright::warehouse
