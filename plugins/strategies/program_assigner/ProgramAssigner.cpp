#include "strategies/program/Program.h"
#include "strategies/program/WarehouseJson.h"

#include <simwright/warehouse/Assigner.h>

namespace simwright::warehouse {
namespace {

using program::Answer;
using program::listOf;

template <class Id>
QJsonValue idJson(Id id)
{
    return id == Id::None ? QJsonValue() : QJsonValue(static_cast<qint64>(id));
}

class ProgramAssigner final : public Assigner, public program::Program {
public:
    using Program::Program;

    std::vector<Assignment> assign(Board& board) override
    {
        board_ = &board;
        const QJsonObject message{
            {"time_s", toSeconds(board.now())},
            {"seconds_per_cell", board.secondsPerCell()},
            {"robots", listOf(board.robots(), [&](const Worker& robot) { return describe(robot); })},
            {"tasks", listOf(board.unfinished(), [&](TaskId id) { return describe(board.task(id)); })}};
        std::vector<Assignment> changes;
        ask("assign", message, {"assignments"}, [&](const Answer& answer) {
            for (const Answer& change : answer["assignments"].items())
                changes.push_back(assignmentOf(change));
        });
        return changes;
    }

private:
    QJsonObject introduction() const override
    {
        return {{"floor", floorJson(board_->grid())},
                {"drop_cells", cellsJson(board_->grid(), board_->dropCells())},
                {"handling_s", toSeconds(board_->handlingTime())}};
    }

    QJsonObject describe(const Worker& robot) const
    {
        return {{"cell", cellJson(board_->grid(), robot.cell)},
                {"heading", headingJson(robot.heading)},
                {"task", idJson(robot.task)},
                {"available", robot.isAvailable}};
    }

    QJsonObject describe(const Task& task) const
    {
        constexpr std::array strictnessNames{"soft", "firm", "hard"};
        return {{"id", idJson(task.id)},
                {"order", idJson(task.order)},
                {"stops", cellsJson(board_->grid(), task.stops)},
                {"stops_done", static_cast<qint64>(task.stopsDone)},
                {"robot", idJson(task.robot)},
                {"handed_over", task.wasHandedOver},
                {"released_s", toSeconds(task.released)},
                {"deadline_s", task.deadline == Time::max() ? QJsonValue() : toSeconds(task.deadline)},
                {"strictness", strictnessNames.at(indexOf(task.strictness))}};
    }

    Assignment assignmentOf(const Answer& change) const
    {
        change.allowOnly({"robot", "task", "hand_over_at"});
        Assignment result{change["robot"].indexBelow<RobotId>(board_->robots().size())};
        if (const Answer task = change["task"]; task.isGiven()) {
            result.task = task.indexBelow<TaskId>(indexOf(TaskId::None));
            if (!std::ranges::binary_search(board_->unfinished(), result.task))
                task.refuse("the id of one of the tasks");
        }
        if (const Answer cell = change["hand_over_at"]; cell.isGiven()) {
            const Grid& grid = board_->grid();
            const std::vector<Answer> place = cell.itemsFor(2, "coordinates");
            result.handOverAt =
                grid.cellAt(place[0].indexBelow<int>(grid.rows()), place[1].indexBelow<int>(grid.columns()));
        }
        return result;
    }

    /// Valid during `assign`.
    const Board* board_ = nullptr;
};

} // namespace
} // namespace simwright::warehouse

SIMWRIGHT_PLUGIN(simwright::program::ProgramPlugin<simwright::warehouse::ProgramAssigner>)
