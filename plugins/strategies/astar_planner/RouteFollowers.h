#pragma once

#include <simwright/warehouse/Planner.h>

#include <functional>
#include <span>
#include <vector>

namespace simwright::warehouse {

/// Grid motion without coordination: each robot follows its own route, and waits or goes round when the next
/// cell is taken. Steps are always legal, but a crowd can jam.
class RouteFollowers {
public:
    /// Gives a 4-connected route, as Router::route does.
    using FindRoute = std::function<std::vector<CellId>(const RouteRequest&)>;
    /// Draws the steps that a robot waits before it goes round.
    using DrawPatience = std::function<int(RobotId)>;

    RouteFollowers(const Grid& grid, const MoveRules& rules, FindRoute findRoute, DrawPatience drawPatience,
                   Random random);

    void step(const Traffic& traffic, std::span<Action> actions);

private:
    struct Follower {
        CellId goal = CellId::None;
        /// The next cell is at the back.
        std::vector<CellId> ahead;
        /// Steps left to wait. Empty while nothing is in its way.
        std::optional<int> patience;
        /// It found no route, and asks again when its patience ends.
        bool isStranded = false;
        /// Where it has met parked robots on this trip. Else it would go to and fro between two of them.
        std::vector<CellId> parkedMet;
    };

    void keepRoute(RobotId robot, const Traffic& traffic);
    void plan(RobotId robot, const Traffic& traffic, std::span<const CellId> blocked);
    void goRound(RobotId robot, const Traffic& traffic);
    /// The cells that a way round must avoid.
    std::vector<CellId> lookAround(RobotId robot, const Traffic& traffic);
    void stepAside(RobotId robot, const Traffic& traffic);
    bool isTaken(CellId cell) const { return isBlocked_[indexOf(cell)] || occupants_[cell] != RobotId::None; }
    std::optional<Heading> headingBetween(CellId from, CellId to) const;
    void moveWhoCan(const Traffic& traffic, std::span<Action> actions);

    const Grid& grid_;
    MoveRules rules_;
    FindRoute findRoute_;
    DrawPatience drawPatience_;
    Random random_;
    List<RobotId, Follower> followers_;
    // Both are clear between steps.
    List<CellId, RobotId> occupants_;
    std::vector<bool> isBlocked_;
};

} // namespace simwright::warehouse
