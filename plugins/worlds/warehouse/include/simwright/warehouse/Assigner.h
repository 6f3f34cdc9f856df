#pragma once

#include <simwright/Strategy.h>
#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

enum class Strictness {
    /// Late work goes on, and counts as late.
    Soft,
    /// More than m misses among k in a row fail the run.
    Firm,
    /// One miss fails the run.
    Hard,
};

/// One item to carry, or one line of a benchmark's task file.
struct Task {
    TaskId id = TaskId::None;
    OrderId order = OrderId::None;
    /// Cells to visit in turn. For an item: where it lies, and where it is due.
    std::vector<CellId> stops;
    /// Above 0 the item is on board, and the task stays with its robot.
    std::size_t stopsDone = 0;
    RobotId robot = RobotId::None;
    /// It was set down in a drop area, which is now its first stop.
    bool wasHandedOver = false;
    Time released{};
    /// The earlier of its own and its order's. Time::max() if it has neither.
    Time deadline = Time::max();
    Strictness strictness = Strictness::Soft;
};

struct Worker {
    CellId cell = CellId::None;
    Heading heading = Heading::East;
    TaskId task = TaskId::None;
    /// It may be given a task, or another in place of its own: it carries nothing, is not loading, and needs
    /// no charge.
    bool isAvailable = true;
};

/// What an assigner sees. It is valid during one call.
class Board {
public:
    static constexpr int unreachable = std::numeric_limits<int>::max();

    virtual ~Board() = default;

    virtual Time now() const = 0;
    virtual const Grid& grid() const = 0;
    /// By RobotId.
    virtual std::span<const Worker> robots() const = 0;
    /// Those released and not finished, oldest first.
    virtual std::span<const TaskId> unfinished() const = 0;
    /// One of `unfinished`.
    virtual const Task& task(TaskId id) const = 0;
    /// The cells of all drop areas.
    virtual std::span<const CellId> dropCells() const = 0;

    /// The fewest moves on an empty floor. The first call for each `to` costs a search of the whole map.
    virtual int distance(CellId from, CellId to) = 0;
    /// The fleet's time for each move of `distance`, as observed lately, with turns and delays.
    virtual double secondsPerCell() const = 0;
    /// Spent at each stop.
    virtual Time handlingTime() const = 0;
};

struct Assignment {
    RobotId robot = RobotId::None;
    /// TaskId::None takes its task away.
    TaskId task = TaskId::None;
    /// One of Board::dropCells, to set the item down there for another robot. CellId::None: all the way.
    CellId handOverAt = CellId::None;
};

/// Decides which robot takes which task. The world uses the scenario's first assigner.
///
/// It is called when a task was released, handed over or finished, or a robot became available, and at least
/// once a second while there is work. It sees no people, and no task before its release. The changes apply in
/// order: a robot drops the task that it had, and a task is taken from the robot that had it. The world
/// rejects one that names a robot which is not available, or a task whose robot is not.
class Assigner : public Strategy {
public:
    static QString contract() { return QStringLiteral("warehouse.assigner/1"); }

    /// Only the changes.
    virtual std::vector<Assignment> assign(Board& board) = 0;
};

} // namespace simwright::warehouse
