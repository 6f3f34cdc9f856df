#include "tests/support/paths/PathChecker.h"

#include "tests/support/paths/CsvRows.h"
#include "tests/support/paths/TaskAudit.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace simwright::testing {
namespace {

constexpr int nobody = -1;

/// All robots at one step. Headings count clockwise from east.
struct Frame {
    std::vector<int> cells;
    std::vector<int> headings;
};

class Walk {
public:
    Walk(const PathProblem& problem, const QString& file, PathVerdict& verdict)
        : problem_(problem),
          verdict_(verdict),
          rows_(file, {"step", "robot", "row", "column", "heading"}),
          tenants_(problem.isWall.size(), nobody)
    {
    }

    /// Reads and checks the next step. False at the end of the file, or if the rest cannot be followed.
    bool next()
    {
        std::swap(before_, now_);
        if (!read())
            return false;
        for (int robot = 0; robot < std::ssize(now_.cells); ++robot) {
            if (problem_.isWall[now_.cells[robot]])
                fault(robot, "is in a wall");
            if (step_ == 0 && (now_.cells[robot] != problem_.starts[robot] || now_.headings[robot] != 0))
                fault(robot, "is not on its start, facing east");
            if (step_ > 0 && !isLegal(robot))
                fault(robot, "makes an illegal move");
        }
        checkMeetings();
        return true;
    }

    int step() const { return step_; }
    const std::vector<int>& cells() const { return now_.cells; }

private:
    bool read()
    {
        ++step_;
        now_.cells.clear();
        now_.headings.clear();
        for (int robot = 0; robot < std::ssize(problem_.starts); ++robot) {
            const bool hasRow = rows_.next();
            if (!hasRow && robot == 0 && step_ > 0)
                return false;
            if (!hasRow || rows_.integer(0) != step_ || rows_.integer(1) != robot)
                return fault(robot, "has no row");
            const int row = rows_.integer(2);
            const int column = rows_.integer(3);
            if (row < 0 || row >= problem_.rows || column < 0 || column >= problem_.columns)
                return fault(robot, "is off the map");
            const std::size_t heading = std::string_view("ESWN").find(rows_.text(4));
            if (rows_.text(4).size() != 1 || heading > 3)
                return fault(robot, "has no heading");
            now_.cells.push_back(row * problem_.columns + column);
            now_.headings.push_back(static_cast<int>(heading));
        }
        return true;
    }

    bool isLegal(int robot) const
    {
        const int down = now_.cells[robot] / problem_.columns - before_.cells[robot] / problem_.columns;
        const int right = now_.cells[robot] % problem_.columns - before_.cells[robot] % problem_.columns;
        if (problem_.rule == TaskRule::OneShot)
            return std::abs(down) + std::abs(right) <= 1;
        const int heading = before_.headings[robot];
        if (down == 0 && right == 0)
            return std::abs(now_.headings[robot] - heading) != 2;
        return now_.headings[robot] == heading && right == (heading == 0) - (heading == 2) &&
               down == (heading == 1) - (heading == 3);
    }

    void checkMeetings()
    {
        for (int robot = 0; robot < std::ssize(now_.cells); ++robot) {
            int& tenant = tenants_[now_.cells[robot]];
            if (tenant != nobody)
                fault(robot, QStringLiteral("shares a cell with robot %1").arg(tenant));
            tenant = robot;
        }
        for (int robot = 0; robot < std::ssize(before_.cells); ++robot) {
            const int heir = tenants_[before_.cells[robot]];
            if (heir > robot && before_.cells[heir] == now_.cells[robot])
                fault(robot, QStringLiteral("swaps cells with robot %1").arg(heir));
        }
        for (const int cell : now_.cells)
            tenants_[cell] = nobody;
    }

    bool fault(int robot, const QString& text)
    {
        verdict_.addFault(step_, QStringLiteral("robot %1 %2").arg(robot).arg(text));
        return false;
    }

    const PathProblem& problem_;
    PathVerdict& verdict_;
    CsvRows rows_;
    int step_ = -1;
    Frame before_;
    Frame now_;
    std::vector<int> tenants_;
};

void scoreOneShot(const PathProblem& problem, Walk& walk, PathVerdict& verdict)
{
    std::vector<int> costs(problem.starts.size());
    while (walk.next()) {
        verdict.steps = walk.step();
        for (std::size_t robot = 0; robot < costs.size(); ++robot) {
            if (walk.cells()[robot] != problem.goals[robot])
                costs[robot] = walk.step() + 1;
        }
    }
    for (std::size_t robot = 0; robot < costs.size(); ++robot) {
        if (costs[robot] > verdict.steps)
            verdict.addFault(verdict.steps, QStringLiteral("robot %1 ends off its goal").arg(robot));
        verdict.sumOfCosts += costs[robot];
        verdict.makespan = std::max(verdict.makespan, costs[robot]);
    }
}

} // namespace

void PathVerdict::addFault(int step, const QString& fault)
{
    constexpr qsizetype mostKept = 10;
    if (faults.size() < mostKept)
        faults.append(QStringLiteral("step %1: %2").arg(step).arg(fault));
}

PathVerdict checkPaths(const PathProblem& problem, const QString& tablesFolder)
{
    PathVerdict verdict;
    Walk walk(problem, tablesFolder + "/paths.csv", verdict);
    if (problem.rule == TaskRule::OneShot) {
        scoreOneShot(problem, walk, verdict);
        return verdict;
    }
    TaskAudit audit(problem, tablesFolder + "/tasks.csv", verdict);
    while (walk.next()) {
        verdict.steps = walk.step();
        if (walk.step() > 0)
            audit.addStep(walk.step(), walk.cells());
    }
    audit.finish();
    return verdict;
}

} // namespace simwright::testing
