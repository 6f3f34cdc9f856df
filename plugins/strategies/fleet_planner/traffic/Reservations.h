#pragma once

#include "Paths.h"

namespace simwright::warehouse::traffic {

/// Who is in each cell now, and after each of the next steps.
class Reservations {
public:
    /// The robots that a path would run into.
    struct Obstacles {
        static constexpr std::size_t most = 2;

        std::array<RobotId, most> robots{};
        std::size_t count = 0;
    };

    Reservations(std::size_t cells, int horizon) : horizon_(horizon), slots_(cells, emptySlots()) {}

    RobotId occupantOf(CellId cell) const { return slots_[indexOf(cell)][0]; }
    /// After `step` steps, from 0 for now.
    RobotId holderOf(CellId cell, int step) const { return slots_[indexOf(cell)][step]; }
    void setOccupant(CellId cell, RobotId robot) { slots_[indexOf(cell)][0] = robot; }

    /// RobotId::None frees the path.
    void book(const Cells& cells, RobotId robot)
    {
        for (int step = 0; step < horizon_; ++step)
            slots_[indexOf(cells[step])][step + 1] = robot;
    }

    /// Those with which a robot that is not booked would share a cell or swap cells. Empty if there are more
    /// than `limit`, or if `isMovable` refuses one.
    template <class IsMovable>
    std::optional<Obstacles> obstaclesOn(CellId from, const Cells& cells, std::size_t limit,
                                         IsMovable isMovable) const
    {
        Obstacles found;
        const auto add = [&](RobotId robot) {
            if (robot == RobotId::None || (found.count > 0 && robot == found.robots[0]) ||
                (found.count > 1 && robot == found.robots[1]))
                return true;
            if (found.count == limit || !isMovable(robot))
                return false;
            found.robots[found.count++] = robot;
            return true;
        };
        for (int step = 0; step < horizon_; from = cells[step++]) {
            const Slots& target = slots_[indexOf(cells[step])];
            const bool isSwap = cells[step] != from && target[step] == holderOf(from, step + 1);
            if (!add(target[step + 1]) || (isSwap && !add(target[step])))
                return std::nullopt;
        }
        return found;
    }

private:
    using Slots = std::array<RobotId, longestHorizon + 1>;

    static Slots emptySlots()
    {
        Slots none{};
        none.fill(RobotId::None);
        return none;
    }

    int horizon_;
    std::vector<Slots> slots_;
};

} // namespace simwright::warehouse::traffic
