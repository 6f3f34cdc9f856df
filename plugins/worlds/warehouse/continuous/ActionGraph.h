#pragma once

#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// The action dependency graph of Hoenig et al. (RA-L 2019), as a queue of visits for each cell. A robot
/// holds a cell while its visit is the first there. Whatever the delays, no two hold one cell, and if the
/// steps that were added have no rings, some robot can always move.
class ActionGraph {
public:
    struct Visit {
        CellId cell = CellId::None;
        /// Of the move into it.
        Heading heading = Heading::East;
    };

    /// Each robot holds its start.
    ActionGraph(std::size_t cells, std::span<const Visit> starts);

    /// From the first cell that it has not left, to where the plan leaves it. Never empty.
    std::span<const Visit> pathOf(RobotId robot) const { return paths_[indexOf(robot)]; }
    /// RobotId::None if no visit is planned.
    RobotId holderOf(CellId cell) const;
    /// The place in its path of the last cell that it holds in a straight line along `course`.
    std::size_t reachOf(RobotId robot, Heading course) const;

    /// The moves of one step may come in any order.
    void add(RobotId robot, const Visit& visit);
    /// It is clear of the first cell of its path, and holds the second.
    void leave(RobotId robot);

    // These take back moves, and then all that depend on them. No other robot loses a cell that it has
    // within reach. They return the robots whose paths are now shorter.
    std::vector<RobotId> shorten(RobotId robot, std::size_t cellsKept);
    /// For a robot between its first two cells: it returns to the first, and stays there.
    std::vector<RobotId> turnBack(RobotId robot);
    /// Leaves a cell to its holder alone.
    std::vector<RobotId> close(CellId cell);

private:
    void cut(RobotId robot, std::size_t cellsKept);
    void cutLastVisitTo(CellId cell, std::vector<RobotId>& shortened);
    std::vector<RobotId> withDependants(std::vector<RobotId> shortened);

    std::vector<std::vector<Visit>> paths_;
    std::vector<std::vector<RobotId>> queues_;
};

} // namespace simwright::warehouse
