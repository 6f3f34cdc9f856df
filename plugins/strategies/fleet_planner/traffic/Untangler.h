#pragma once

#include "Navigator.h"

#include <simwright/Random.h>

namespace simwright::warehouse::traffic {

/// Lets a stuck robot past those that it cannot push out of its way, as in a dead end.
///
/// First all of them drive to refuges beside the way. Then the stuck robot goes ahead, while the rest wait.
class Untangler {
public:
    Untangler(const Roads& roads, std::size_t robots, const Random& random);

    /// The robots, with its refuge as the goal of each that has been sent aside. Call it once a step.
    std::span<const Traveller> redirect(std::span<const Traveller> robots);
    /// For a robot that is stuck. False if there is nobody to send aside, or no room.
    bool clearWay(std::size_t robot, std::vector<CellId> route, const std::vector<bool>& isBlocked);

    bool isAside(std::size_t robot) const { return roles_[robot] == Role::Aside; }
    bool isPassing(std::size_t robot) const { return roles_[robot] == Role::Passing; }

private:
    enum class Role { None, Aside, Passing };

    struct Refuge {
        std::size_t robot = 0;
        CellId cell = CellId::None;
    };

    struct Manoeuvre {
        Refuge passer;
        CellId goal = CellId::None;
        /// It is over when the passer is here, where the farthest of the others stood.
        CellId end = CellId::None;
        std::vector<Refuge> others;
        std::vector<CellId> way;
        bool isWayClear = false;
        std::size_t endsIn = 0;
    };

    bool isOver(const Manoeuvre& manoeuvre) const;
    std::vector<std::size_t> robotsOn(std::span<const CellId> route) const;
    std::vector<CellId> wayOutFrom(CellId cell) const;
    std::vector<CellId> wayAside(CellId from, std::span<const CellId> taboo, CellId closed,
                                 const std::vector<bool>& isBlocked);

    const Roads& roads_;
    Random random_;
    std::vector<Traveller> robots_;
    std::vector<Role> roles_;
    /// By cell.
    std::vector<RobotId> occupants_;
    std::vector<Manoeuvre> manoeuvres_;
    std::size_t step_ = 0;
};

} // namespace simwright::warehouse::traffic
