#pragma once

#include "Distances.h"
#include "OpenList.h"
#include "TaskSource.h"
#include "warehouse/drive/Drive.h"
#include "warehouse/layout/Layout.h"

#include <utility>

namespace simwright::warehouse {

/// What a robot does for its task.
enum class Duty { None, Fetching, Loading, Carrying, Unloading };

/// Something that happened at a stop.
struct Milestone {
    enum class Kind { AtPackage, Loaded, AtDropArea, HandedOver, AtDelivery, Finished };

    Kind kind{};
    RobotId robot = RobotId::None;
    CellId cell = CellId::None;
    /// As it was just afterwards.
    Task task;
};

/// Holds the tasks, has the assigner share them out, and leads each robot from stop to stop.
class Dispatcher final : public Board, public TaskSink {
public:
    /// Without an assigner, tasks that name no robot are never taken.
    Dispatcher(const Layout& layout, Distances& distances, Bound<Assigner> assigner, Time cellTime,
               Time handling);

    TaskId release(Task task) override;
    /// Before a step: consults the assigner if that is due, and says where each robot must go.
    std::span<Errand> dispatch(Time now);
    /// After a step: carries out at most one stop for each robot.
    std::vector<Milestone> follow(Time now, std::span<const Progress> progress);

    /// The robot takes no further task, and gives back one that it has not begun to load.
    void excuse(RobotId robot);
    void recall(RobotId robot);
    /// The robot will never move again. An item on board stays there.
    void halt(RobotId robot);

    Duty dutyOf(RobotId robot) const { return crew_[robot].duty; }
    /// The open ones, with those in the robots' own queues.
    const OpenList<TaskId, Task>& tasks() const { return tasks_; }
    /// Seconds to spare. For a task without a robot it leaves out the way to the first stop.
    double slackOf(const Task& task);
    /// The open tasks that were released with a deadline and no order since the last call.
    std::vector<TaskId> takeDatedTasks() { return std::exchange(dated_, {}); }

    Time now() const override { return now_; }
    const Grid& grid() const override { return layout_.grid; }
    std::span<const Worker> robots() const override { return workers_; }
    std::span<const TaskId> unfinished() const override { return pool_; }
    const Task& task(TaskId id) const override;
    std::span<const CellId> dropCells() const override { return dropCells_; }
    int distance(CellId from, CellId to) override { return distances_.exact(from, to); }
    double secondsPerCell() const override { return recentSeconds_ / recentCells_; }
    Time handlingTime() const override { return handling_; }

private:
    /// The way to the present goal, from which the fleet's pace is learnt.
    struct Leg {
        Time began{};
        CellId from = CellId::None;
        double metresBefore = 0;
    };

    struct Member {
        Duty duty = Duty::None;
        CellId goal = CellId::None;
        CellId nextGoal = CellId::None;
        CellId handOverAt = CellId::None;
        Time handledAt{};
        double metresDriven = 0;
        Leg leg;
        bool hasDeadline = false;
        /// Its task came from `queue`.
        bool isOnOwnTask = false;
        bool isExcused = false;
        bool isHalted = false;
        std::vector<TaskId> queue;
    };

    void consultAssigner();
    QString whyIllegal(const Assignment& change) const;
    void apply(const Assignment& change);
    void give(RobotId robot, TaskId task);
    void takeBack(RobotId robot);
    /// Brings the robot's duty, goals and availability into line with its task.
    void refresh(RobotId robot);
    void arrive(RobotId robot, std::vector<Milestone>& news);
    void completeStop(RobotId robot, std::vector<Milestone>& news);
    void close(TaskId task);
    void learnPace(const Member& member);

    const Layout& layout_;
    Distances& distances_;
    Bound<Assigner> assigner_;
    Time handling_;
    std::vector<CellId> dropCells_;
    Time now_{};

    OpenList<TaskId, Task> tasks_;
    std::vector<TaskId> pool_;
    std::vector<TaskId> dated_;

    List<RobotId, Worker> workers_;
    List<RobotId, Member> crew_;
    std::vector<Errand> errands_;
    bool hasNews_ = false;
    Time consultedAt_{};
    double recentCells_;
    double recentSeconds_;
};

} // namespace simwright::warehouse
