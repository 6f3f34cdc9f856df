#pragma once

#include "Reservations.h"

namespace simwright::warehouse::traffic {

/// A path for each robot, free of conflicts, and the others that each could take in its place.
///
/// A step's plan starts as the rest of the last one with a wait at its end, so a safe plan always exists.
class Plan {
public:
    Plan(const Roads& roads, const MoveRules& rules, int horizon, std::size_t robots);

    /// Moves on by a step. A robot whose path no longer holds stays put, and so do those that it is in the
    /// way of.
    void renew(std::span<const Traveller> robots, std::span<const Aim> aims,
               const std::vector<bool>& isBlocked);
    Action firstAction(RobotId robot, const Traveller& traveller, const Aim& aim) const;

    std::size_t robots() const { return entries_.size(); }
    /// Best first.
    std::span<const Path> choicesOf(RobotId robot) const
    {
        const Entry& entry = entries_[indexOf(robot)];
        return {&paths_[entry.firstChoice], entry.choices};
    }
    const Path& pathOf(RobotId robot) const { return *entries_[indexOf(robot)].path; }
    /// How much worse a path is than the robot's best.
    int regretOf(RobotId robot, const Path& path) const
    {
        return path.score - entries_[indexOf(robot)].bestScore;
    }
    int regretOf(RobotId robot) const { return regretOf(robot, pathOf(robot)); }

    void lift(RobotId robot) { reservations_.book(pathOf(robot).cells, RobotId::None); }
    /// One of its choices, for a robot that is lifted.
    void put(RobotId robot, const Path& path)
    {
        entries_[indexOf(robot)].path = &path;
        reservations_.book(path.cells, robot);
    }
    /// Lets a lifted robot remember the path that it had, without booking it.
    void recall(RobotId robot, const Path& path) { entries_[indexOf(robot)].path = &path; }
    template <class IsMovable>
    std::optional<Reservations::Obstacles> obstaclesOn(RobotId robot, const Path& path, std::size_t limit,
                                                       IsMovable isMovable) const
    {
        return reservations_.obstaclesOn(entries_[indexOf(robot)].cell, path.cells, limit, isMovable);
    }
    /// Whether a robot that has just been put closes a ring that the rules forbid.
    bool closesRing(RobotId robot) const;

private:
    struct Entry {
        CellId cell = CellId::None;
        int bestScore = 0;
        const Path* path = nullptr;
        std::uint32_t firstChoice = 0;
        std::uint32_t choices = 0;
    };

    Cells stayAt(CellId cell) const;
    const Path* find(RobotId robot, const Cells& cells) const;
    void halt(std::vector<RobotId> robots);

    int horizon_;
    bool allowsRings_;
    PathLister lister_;
    Reservations reservations_;
    std::vector<Entry> entries_;
    std::vector<Path> paths_;
    std::vector<std::optional<Cells>> inherited_;
};

} // namespace simwright::warehouse::traffic
