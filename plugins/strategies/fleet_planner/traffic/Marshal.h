#pragma once

#include "Navigator.h"
#include "Negotiation.h"

namespace simwright::warehouse::traffic {

/// Decides who goes first, and sends robots aside where pushing cannot clear a way.
///
/// The order is: robots on their way aside, robots leaving a dead end, stuck robots from the one that got
/// stuck first, robots short of time, the rest from the nearest to its goal, and last those with no work.
class Marshal {
public:
    Marshal(const Roads& roads, std::size_t robots, const Random& random);

    /// The robots, with a refuge as the goal of each that has been sent aside.
    std::span<const Traveller> redirect(std::span<const Traveller> robots);
    /// Call it after the navigator has steered those.
    std::span<const Standing> rank(const Navigator& navigator, const std::vector<bool>& isBlocked);

private:
    /// The right of way of a stuck robot. It lasts until the robot has come some way, or two would take
    /// turns.
    struct Privilege {
        std::size_t since = 0;
        Cost endsAtGain = 0;
        CellId goal = CellId::None;
    };

    struct Aside {
        CellId refuge = CellId::None;
        std::size_t forRobot = 0;
        /// It ends when that robot has reached this cell, or has another goal.
        CellId awaited = CellId::None;
        CellId theirGoal = CellId::None;
        std::size_t endsIn = 0;
    };

    struct Record {
        std::optional<Privilege> privilege;
        std::optional<Aside> aside;
        std::size_t privilegeEndedIn = 0;
        std::size_t nextClearingIn = 0;
    };

    void updatePrivileges(const Navigator& navigator);
    Standing standingOf(std::size_t robot, const Navigator& navigator) const;
    bool isLeavingDeadEnd(std::size_t robot, const Navigator& navigator) const;
    bool clearWayFor(std::size_t robot, const Navigator& navigator, const std::vector<bool>& isBlocked);
    std::vector<CellId> wayAside(CellId from, std::span<const CellId> taboo,
                                 const std::vector<bool>& isBlocked);

    const Roads& roads_;
    Random random_;
    std::vector<Traveller> robots_;
    std::vector<Record> records_;
    std::vector<Standing> standings_;
    /// By cell.
    std::vector<RobotId> occupants_;
    std::size_t step_ = 0;
};

} // namespace simwright::warehouse::traffic
