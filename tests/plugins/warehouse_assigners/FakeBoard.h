#pragma once

#include <simwright/warehouse/Assigner.h>

#include <QJsonObject>

#include <map>

namespace simwright::warehouse {

/// A board on which nothing moves unless the test moves it. A move takes a second, and handling no time.
class FakeBoard final : public Board {
public:
    /// In `rows`, # is a wall, > a lane and D a drop cell.
    FakeBoard(const QStringList& rows, const QString& assignerType, const QJsonObject& settings = {});

    CellId at(int row, int column) const { return grid_.cellAt(row, column); }
    void addRobot(CellId cell) { workers.push_back({cell}); }
    /// Returns its number. A negative order is none, and so is a deadline of 0.
    int addTask(int order, CellId from, CellId to, double deadlineS = 0);
    /// Applies the assigner's changes as the world does, and returns each robot's task or -1. Throws if one
    /// is illegal, or out of its robot's reach.
    std::vector<int> consult();
    void pickUp(int robot);
    /// At the drop cell if the robot has one, and else at the last stop.
    void setDown(int robot);

    Time now() const override { return clock; }
    const Grid& grid() const override { return grid_; }
    std::span<const Worker> robots() const override { return workers; }
    std::span<const TaskId> unfinished() const override { return unfinished_; }
    const Task& task(TaskId id) const override { return tasks[id]; }
    std::span<const CellId> dropCells() const override { return drops_; }
    int distance(CellId from, CellId to) override;
    double secondsPerCell() const override { return 1; }
    Time handlingTime() const override { return {}; }

    Time clock{};
    std::vector<Worker> workers;
    List<TaskId, Task> tasks;
    std::map<int, CellId> handOvers;

private:
    Grid grid_;
    std::vector<CellId> drops_;
    std::vector<TaskId> unfinished_;
    std::map<CellId, std::vector<int>> distancesFrom_;
    std::unique_ptr<Strategy> assigner_;
};

} // namespace simwright::warehouse
