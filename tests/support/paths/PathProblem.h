#pragma once

#include <QString>

#include <vector>

// The path checker judges the product, so it shares no code with it: not even the readers. It takes clean
// files only, and throws std::runtime_error at anything else.
namespace simwright::testing {

enum class TaskRule { OneShot, Pool, RoundRobin, RoundRobinFixed, Greedy };

/// A cell is row * columns + column.
struct PathProblem {
    int rows = 0;
    int columns = 0;
    std::vector<bool> isWall;
    std::vector<int> starts;
    TaskRule rule = TaskRule::OneShot;
    /// One-shot: a cell for each robot.
    std::vector<int> goals;
    /// Lifelong: the lines of the task file, and numTasksReveal.
    std::vector<std::vector<int>> tasks;
    double reveal = 1;
};

PathProblem readLifelongProblem(const QString& jsonFile);
PathProblem readOneShotProblem(const QString& scenFile, int robots);

/// The sum of the robots' four-way distances to their goals, by breadth-first search.
qint64 lowerBoundOf(const PathProblem& problem);

} // namespace simwright::testing
