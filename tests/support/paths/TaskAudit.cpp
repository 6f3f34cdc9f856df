#include "tests/support/paths/TaskAudit.h"

#include "tests/support/paths/CsvRows.h"

#include <algorithm>

namespace simwright::testing {

TaskAudit::TaskAudit(const PathProblem& problem, const QString& tasksFile, PathVerdict& verdict)
    : problem_(problem), verdict_(verdict), jobs_(problem.starts.size()), dealtTo_(problem.starts.size())
{
    std::set<int> tasks;
    CsvRows rows(tasksFile, {"task", "robot", "finished_step"});
    while (rows.next()) {
        if (rows.text(2).empty())
            continue;
        const Claim claim{rows.integer(2), rows.integer(1), rows.integer(0)};
        if (tasks.insert(claim.task).second)
            claims_.insert(claim);
        else
            verdict.addFault(claim.step, QStringLiteral("task %1 is finished twice").arg(claim.task));
    }
    if (problem.rule != TaskRule::Pool)
        return;
    for (const Claim& claim : claims_) {
        if (claim.robot >= 0 && claim.robot < std::ssize(jobs_) && claim.task >= 0)
            jobs_[claim.robot].push_back({claim.task, claim.task % problem.tasks.size(), claim.step});
    }
}

void TaskAudit::addStep(int step, const std::vector<int>& cells)
{
    const auto poolSize =
        static_cast<std::size_t>(problem_.reveal * static_cast<double>(cells.size()) + 1e-6);
    const std::size_t revealed = poolSize + verdict_.finishedSteps.size();
    if (problem_.rule != TaskRule::Pool)
        deal();
    for (int robot = 0; robot < std::ssize(cells); ++robot) {
        if (jobs_[robot].empty())
            continue;
        if (problem_.rule == TaskRule::Pool)
            followClaim(step, robot, cells[robot], revealed);
        else
            followQueue(step, robot, cells[robot]);
    }
}

void TaskAudit::deal()
{
    const std::size_t entries = problem_.tasks.size();
    const std::size_t depth = std::max<std::size_t>(1, static_cast<std::size_t>(problem_.reveal));
    for (std::size_t robot = 0; robot < jobs_.size(); ++robot) {
        while (jobs_[robot].size() < depth) {
            const std::size_t entry =
                problem_.rule == TaskRule::Greedy ? dealt_ : dealtTo_[robot] * jobs_.size() + robot;
            if (entry >= entries && problem_.rule != TaskRule::RoundRobin)
                break;
            jobs_[robot].push_back({dealt_++, entry % entries});
            ++dealtTo_[robot];
        }
    }
}

void TaskAudit::followClaim(int step, int robot, int cell, std::size_t revealed)
{
    Job& job = jobs_[robot].front();
    const std::vector<int>& stops = problem_.tasks[job.entry];
    const bool isAtNextStop = static_cast<std::size_t>(job.task) < revealed && cell == stops[job.stopsDone];
    const bool isLastStop = job.stopsDone + 1 == stops.size();
    if (isAtNextStop && !isLastStop)
        ++job.stopsDone;
    if (step < job.claimedStep)
        return;
    if (isAtNextStop && isLastStop && step == job.claimedStep)
        settle({step, robot, job.task});
    else if (static_cast<std::size_t>(job.task) >= revealed)
        verdict_.addFault(step, QStringLiteral("task %1 is not in the pool yet").arg(job.task));
    jobs_[robot].pop_front();
}

void TaskAudit::followQueue(int step, int robot, int cell)
{
    Job& job = jobs_[robot].front();
    const std::vector<int>& stops = problem_.tasks[job.entry];
    if (cell == stops[job.stopsDone] && ++job.stopsDone == stops.size()) {
        settle({step, robot, job.task});
        jobs_[robot].pop_front();
    }
}

void TaskAudit::settle(const Claim& claim)
{
    verdict_.finishedSteps.push_back(claim.step);
    if (claims_.erase(claim) == 0)
        verdict_.addFault(claim.step, QStringLiteral("robot %1 finishes task %2, which the table lacks")
                                          .arg(claim.robot)
                                          .arg(claim.task));
}

void TaskAudit::finish()
{
    for (const Claim& claim : claims_)
        verdict_.addFault(
            claim.step,
            QStringLiteral("the path of robot %1 does not finish task %2").arg(claim.robot).arg(claim.task));
}

} // namespace simwright::testing
