#include "warehouse/drive/PlanCheck.h"

#include <utility>

namespace simwright::warehouse {

PlanCheck::PlanCheck(const Grid& grid, const MoveRules& rules, Bound<Planner> planner, QStringList names)
    : grid_(grid), rules_(rules), planner_(std::move(planner)), names_(std::move(names))
{
}

void PlanCheck::apply(std::span<Traveller> robots, std::span<const Action> actions,
                      std::span<const CellId> blocked)
{
    marks_.resize(grid_.size());
    next_.resize(robots.size());
    ++step_;
    for (const CellId cell : blocked)
        marks_.at(indexOf(cell)).blockedIn = step_;

    for (std::size_t robot = 0; robot < robots.size(); ++robot) {
        next_[robot] = placeAfter(robot, robots[robot], actions[robot]);
        claim(robot, next_[robot].cell);
    }
    checkSwaps(robots);
    if (!rules_.allowsRings)
        checkRings(robots);

    for (std::size_t robot = 0; robot < robots.size(); ++robot) {
        robots[robot].cell = next_[robot].cell;
        robots[robot].heading = next_[robot].heading;
    }
}

PlanCheck::Place PlanCheck::placeAfter(std::size_t robot, const Traveller& traveller, Action action) const
{
    if (action == Action::Wait)
        return {traveller.cell, traveller.heading};
    const auto refuse = [&](const char* cause) {
        planner_.reject(QStringLiteral("%1 at %2 %3")
                            .arg(nameOf(robot), grid_.nameOf(traveller.cell), QString::fromUtf8(cause)));
    };
    if (action > Action::North)
        refuse("was given an action that does not exist");
    if (traveller.heldFor > 0)
        refuse("is held, and must wait");
    const bool isFourWay = action >= Action::East;
    if (isFourWay && rules_.turnsTakeAStep)
        refuse("was given a four-way move, but may only go forward, turn or wait");
    if (!isFourWay && !rules_.turnsTakeAStep)
        refuse("was told to turn or go forward, but may only make four-way moves or wait");

    if (action == Action::TurnRight || action == Action::TurnLeft)
        return {traveller.cell, turned(traveller.heading, action == Action::TurnRight ? 1 : -1)};
    const Heading move = isFourWay
                             ? static_cast<Heading>(static_cast<int>(action) - static_cast<int>(Action::East))
                             : traveller.heading;
    return {cellAfter(robot, traveller.cell, move), move};
}

CellId PlanCheck::cellAfter(std::size_t robot, CellId from, Heading move) const
{
    const CellId to = grid_.after(from, move);
    if (to != CellId::None && marks_[indexOf(to)].blockedIn != step_)
        return to;

    const CellId target = grid_.beside(from, move);
    if (target == CellId::None)
        planner_.reject(
            QStringLiteral("%1 would leave the map at %2").arg(nameOf(robot), grid_.nameOf(from)));
    const char* fault = "would enter a blocked cell";
    if (to == CellId::None)
        fault = grid_.isFree(target) ? "would go against a one-way lane" : "would enter a wall";
    planner_.reject(
        QStringLiteral("%1 %2 at %3").arg(nameOf(robot), QString::fromUtf8(fault), grid_.nameOf(target)));
}

void PlanCheck::claim(std::size_t robot, CellId cell)
{
    Marks& marks = marks_[indexOf(cell)];
    if (marks.claimedIn == step_)
        planner_.reject(QStringLiteral("%1 and %2 would share %3")
                            .arg(nameOf(indexOf(marks.claimant)), nameOf(robot), grid_.nameOf(cell)));
    marks.claimedIn = step_;
    marks.claimant = static_cast<RobotId>(robot);
}

RobotId PlanCheck::claimantOf(CellId cell) const
{
    const Marks& marks = marks_[indexOf(cell)];
    return marks.claimedIn == step_ ? marks.claimant : RobotId::None;
}

void PlanCheck::checkSwaps(std::span<const Traveller> robots) const
{
    for (std::size_t robot = 0; robot < robots.size(); ++robot) {
        const CellId from = robots[robot].cell;
        const CellId to = next_[robot].cell;
        const RobotId follower = from == to ? RobotId::None : claimantOf(from);
        if (follower != RobotId::None && robots[indexOf(follower)].cell == to)
            planner_.reject(
                QStringLiteral("%1 and %2 would swap %3 and %4")
                    .arg(nameOf(robot), nameOf(indexOf(follower)), grid_.nameOf(from), grid_.nameOf(to)));
    }
}

void PlanCheck::checkRings(std::span<const Traveller> robots) const
{
    // A robot has at most one follower and follows at most one, so the movers form chains and rings.
    std::vector<bool> isSeen(robots.size());
    for (std::size_t first = 0; first < robots.size(); ++first) {
        if (isSeen[first] || next_[first].cell == robots[first].cell)
            continue;
        int length = 0;
        auto robot = static_cast<RobotId>(first);
        for (; robot != RobotId::None && !isSeen[indexOf(robot)]; ++length) {
            isSeen[indexOf(robot)] = true;
            robot = claimantOf(robots[indexOf(robot)].cell);
        }
        if (indexOf(robot) == first)
            planner_.reject(QStringLiteral("%1 at %2 and %3 others would move in a closed ring")
                                .arg(nameOf(first), grid_.nameOf(robots[first].cell))
                                .arg(length - 1));
    }
}

} // namespace simwright::warehouse
