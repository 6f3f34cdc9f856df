#include "strategies/program/Program.h"
#include "strategies/program/WarehouseJson.h"

#include <simwright/warehouse/Planner.h>

namespace simwright::warehouse {
namespace {

using program::Answer;

/// In the order of Action.
const QStringList actionNames{"wait", "forward", "turn_right", "turn_left", "east", "south", "west", "north"};

class ProgramPlanner final : public Planner, public program::Program {
public:
    using Program::Program;

    void begin(const Grid& grid, const MoveRules& rules) override
    {
        grid_ = &grid;
        rules_ = rules;
    }

    void step(const Traffic& traffic, std::span<Action> actions) override
    {
        const QJsonObject message{
            {"robots",
             program::listOf(traffic.robots, [&](const Traveller& robot) { return describe(robot); })},
            {"blocked", cellsJson(*grid_, traffic.blocked)}};
        ask("step", message, {"actions"}, [&](const Answer& answer) {
            std::ranges::transform(answer["actions"].itemsFor(actions.size(), "robots"), actions.begin(),
                                   [](const Answer& action) { return action.oneOf<Action>(actionNames); });
        });
    }

private:
    QJsonObject introduction() const override
    {
        return {{"floor", floorJson(*grid_)},
                {"turns_take_a_step", rules_.turnsTakeAStep},
                {"allows_rings", rules_.allowsRings},
                {"one_shot", rules_.isOneShot}};
    }

    QJsonObject describe(const Traveller& robot) const
    {
        return {{"cell", cellJson(*grid_, robot.cell)},
                {"heading", headingJson(robot.heading)},
                {"goal", cellJson(*grid_, robot.goal)},
                {"next_goal", cellJson(*grid_, robot.nextGoal)},
                {"idle", robot.isIdle},
                {"held_for", robot.heldFor},
                {"slack_s", std::isfinite(robot.slack) ? QJsonValue(robot.slack) : QJsonValue()}};
    }

    const Grid* grid_ = nullptr;
    MoveRules rules_;
};

} // namespace
} // namespace simwright::warehouse

SIMWRIGHT_PLUGIN(simwright::program::ProgramPlugin<simwright::warehouse::ProgramPlanner>)
