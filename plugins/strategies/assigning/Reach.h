#pragma once

#include <simwright/warehouse/Assigner.h>

namespace simwright::warehouse {

/// Whether there is a way between cells. Board::distance searches the map for each new goal, so this asks it
/// only about cells outside the part of the floor that the first robot can go round in.
class Reach {
public:
    bool leads(Board& board, CellId from, CellId to);
    /// From a cell through all of a task's stops.
    bool canDo(Board& board, CellId from, const Task& task);

private:
    std::vector<bool> isInMainPart_;
};

inline bool isIdle(const Worker& robot)
{
    return robot.isAvailable && robot.task == TaskId::None;
}

} // namespace simwright::warehouse
