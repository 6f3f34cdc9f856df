#pragma once

#include "Reservations.h"

namespace simwright::warehouse::traffic {

/// A path for each robot, free of conflicts, and the others that each could take in its place.
///
/// A step's plan starts as the rest of the last one with a wait at its end, so a safe plan always exists.
class Plan {
public:
    /// The setting's members outlive it.
    Plan(const PathScorer::Setting& setting, bool allowsRings, std::size_t robots);

    /// Moves on by a step. A robot whose path no longer holds stays put, and so do those that it is in the
    /// way of. The spans must last until the next call.
    void renew(std::span<const Traveller> robots, std::span<const Aim> aims);
    Action firstAction(RobotId robot) const { return scorerOf(robot).firstAction(pathOf(robot).cells); }

    std::size_t robots() const { return entries_.size(); }
    /// Best first. They are listed on demand, as most robots meet nobody.
    std::span<const Path> choicesOf(RobotId robot);
    /// Gives a robot its best path if that is free.
    bool takeBestIfFree(RobotId robot);
    const Path& pathOf(RobotId robot) const { return *entries_[indexOf(robot)].path; }
    /// How much worse a path is than the robot's best.
    int regretOf(RobotId robot, const Path& path) const
    {
        return path.score - entries_[indexOf(robot)].best.score;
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
        bool isListed = false;
        const Path* path = nullptr;
        Path best;
        /// What it starts the step with.
        Path inherited;
    };

    PathScorer scorerOf(RobotId robot) const
    {
        return {setting_, robots_[indexOf(robot)], aims_[indexOf(robot)]};
    }
    void halt(std::vector<RobotId> robots);

    PathScorer::Setting setting_;
    bool allowsRings_;
    Reservations reservations_;
    std::span<const Traveller> robots_;
    std::span<const Aim> aims_;
    std::vector<Entry> entries_;
    /// By robot.
    std::vector<std::vector<Path>> choices_;
};

} // namespace simwright::warehouse::traffic
