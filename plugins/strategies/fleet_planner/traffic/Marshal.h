#pragma once

#include "Negotiation.h"
#include "Untangler.h"

namespace simwright::warehouse::traffic {

/// Decides who goes first, and who is stuck enough for the untangler.
class Marshal {
public:
    Marshal(const Roads& roads, const Navigator& navigator, Untangler& untangler, std::size_t robots);

    /// Call it once a step, with the robots that the navigator has steered.
    std::span<const Standing> rank(std::span<const Traveller> robots, const std::vector<bool>& isBlocked);

private:
    /// The right of way of a stuck robot. It lasts until the robot has come some way, or two would take
    /// turns.
    struct Privilege {
        std::size_t since = 0;
        Cost endsAtGain = 0;
        CellId goal = CellId::None;
    };

    struct Record {
        std::optional<Privilege> privilege;
        std::size_t privilegeEndedIn = 0;
        std::size_t nextUntanglingIn = 0;
    };

    void updatePrivileges();
    Standing standingOf(std::size_t robot) const;
    bool isLeavingDeadEnd(std::size_t robot) const;
    void untangle(const std::vector<bool>& isBlocked);

    const Roads& roads_;
    const Navigator& navigator_;
    Untangler& untangler_;
    std::span<const Traveller> robots_;
    std::vector<Record> records_;
    std::vector<Standing> standings_;
    std::size_t step_ = 0;
};

} // namespace simwright::warehouse::traffic
