#include "Dispatcher.h"

#include <algorithm>
#include <stdexcept>

namespace simwright::warehouse {
namespace {

constexpr Time longestSilence = std::chrono::seconds(1);
/// Until it has been observed, the pace is full speed with this much on top for turns and stops.
constexpr double firstPaceFactor = 1.3;
constexpr double firstPaceCells = 20;
constexpr std::size_t fewestLegsRemembered = 20;

} // namespace

Dispatcher::Dispatcher(const Layout& layout, Distances& distances, Bound<Assigner> assigner, Time cellTime,
                       Time handling)
    : layout_(layout),
      distances_(distances),
      assigner_(std::move(assigner)),
      handling_(handling),
      crew_(layout.robots.size()),
      errands_(layout.robots.size()),
      recentCells_(firstPaceCells),
      recentSeconds_(firstPaceCells * firstPaceFactor * toSeconds(cellTime))
{
    for (const RobotStart& start : layout.robots)
        workers_.add({start.cell, start.heading});
    for (const Area& area : layout.drops)
        dropCells_.insert(dropCells_.end(), area.cells.begin(), area.cells.end());
}

const Task& Dispatcher::task(TaskId id) const
{
    if (const Task* found = tasks_.find(id))
        return *found;
    throw std::out_of_range("it asked for task " + std::to_string(indexOf(id)) + ", which is not open");
}

TaskId Dispatcher::release(Task task)
{
    if (task.stops.empty())
        throw std::invalid_argument("a task needs a stop");
    const TaskId id = task.id = tasks_.nextId();
    const RobotId owner = task.robot;
    task.released = now_;
    if (task.order == OrderId::None && task.deadline != Time::max())
        dated_.push_back(id);
    tasks_.add(std::move(task));
    if (owner == RobotId::None) {
        pool_.push_back(id);
        hasNews_ = true;
    } else {
        crew_[owner].queue.push_back(id);
        refresh(owner);
    }
    return id;
}

void Dispatcher::refresh(RobotId robot)
{
    Member& member = crew_[robot];
    Worker& worker = workers_[robot];
    if (worker.task == TaskId::None && !member.queue.empty() && !member.isExcused) {
        worker.task = member.queue.front();
        member.queue.erase(member.queue.begin());
        member.isOnOwnTask = true;
    }

    const CellId formerGoal = member.goal;
    member.goal = member.nextGoal = CellId::None;
    if (worker.task == TaskId::None) {
        member.duty = Duty::None;
        member.handOverAt = CellId::None;
        member.hasDeadline = member.isOnOwnTask = false;
    } else {
        const Task& task = tasks_[worker.task];
        const auto stop = [&](std::size_t index) {
            if (index > 0 && member.handOverAt != CellId::None)
                return index == 1 ? member.handOverAt : CellId::None;
            if (index < task.stops.size())
                return task.stops[index];
            return member.queue.empty() ? CellId::None : tasks_[member.queue.front()].stops.front();
        };
        member.goal = stop(task.stopsDone);
        member.nextGoal = stop(task.stopsDone + 1);
        member.hasDeadline = task.deadline != Time::max();
        if (member.duty != Duty::Loading && member.duty != Duty::Unloading)
            member.duty = task.stopsDone == 0 ? Duty::Fetching : Duty::Carrying;
    }
    if (member.goal != formerGoal)
        member.leg = {now_, worker.cell, member.metresDriven};

    const bool isAvailable = !member.isExcused && !member.isOnOwnTask &&
                             (member.duty == Duty::None || member.duty == Duty::Fetching);
    hasNews_ = hasNews_ || (isAvailable && !worker.isAvailable);
    worker.isAvailable = isAvailable;
}

void Dispatcher::give(RobotId robot, TaskId task)
{
    workers_[robot].task = task;
    tasks_[task].robot = robot;
}

void Dispatcher::takeBack(RobotId robot)
{
    Member& member = crew_[robot];
    const TaskId task = std::exchange(workers_[robot].task, TaskId::None);
    if (task != TaskId::None && member.isOnOwnTask)
        member.queue.insert(member.queue.begin(), task);
    else if (task != TaskId::None)
        tasks_[task].robot = RobotId::None;
    member.duty = Duty::None;
    member.isOnOwnTask = false;
}

void Dispatcher::excuse(RobotId robot)
{
    crew_[robot].isExcused = true;
    if (crew_[robot].duty == Duty::Fetching) {
        takeBack(robot);
        hasNews_ = true;
    }
    refresh(robot);
}

void Dispatcher::recall(RobotId robot)
{
    crew_[robot].isExcused = crew_[robot].isHalted;
    refresh(robot);
}

void Dispatcher::halt(RobotId robot)
{
    Member& member = crew_[robot];
    member.isHalted = true;
    if (member.duty == Duty::Loading)
        member.duty = Duty::Fetching;
    excuse(robot);
}

QString Dispatcher::whyIllegal(const Assignment& change) const
{
    if (indexOf(change.robot) >= workers_.size())
        return QStringLiteral("it named robot %1, which does not exist").arg(indexOf(change.robot));
    const QString& name = layout_.robots[change.robot].name;
    if (!workers_[change.robot].isAvailable)
        return "it changed the task of " + name + ", which is not available";
    if (change.task == TaskId::None)
        return {};
    const auto gave = [&](const QString& fault) {
        return QStringLiteral("it gave %1 task %2%3").arg(name, QString::number(indexOf(change.task)), fault);
    };
    if (!std::ranges::binary_search(pool_, change.task))
        return gave(", which is not among the unfinished");
    const Task& wanted = task(change.task);
    if (wanted.robot != RobotId::None && !workers_[wanted.robot].isAvailable)
        return gave(", which must stay with " + layout_.robots[wanted.robot].name);
    if (change.handOverAt == CellId::None)
        return {};
    if (std::ranges::find(dropCells_, change.handOverAt) == dropCells_.end())
        return gave(" to hand over outside the drop areas");
    return wanted.stops.size() < 2 ? gave(" to hand over, but it has only one stop") : QString();
}

void Dispatcher::apply(const Assignment& change)
{
    if (const QString fault = whyIllegal(change); !fault.isEmpty())
        assigner_.reject(fault);
    takeBack(change.robot);
    if (change.task != TaskId::None) {
        if (const RobotId former = tasks_[change.task].robot; former != RobotId::None) {
            takeBack(former);
            refresh(former);
        }
        give(change.robot, change.task);
    }
    crew_[change.robot].handOverAt = change.handOverAt;
    refresh(change.robot);
}

void Dispatcher::consultAssigner()
{
    if (!assigner_.strategy || pool_.empty() || !(hasNews_ || now_ - consultedAt_ >= longestSilence))
        return;
    for (const Assignment& change :
         assigner_.call([&](Assigner& assigner) { return assigner.assign(*this); }))
        apply(change);
    hasNews_ = false;
    consultedAt_ = now_;
}

std::span<Errand> Dispatcher::dispatch(Time now)
{
    now_ = now;
    consultAssigner();
    for (std::size_t i = 0; i < errands_.size(); ++i) {
        const auto robot = static_cast<RobotId>(i);
        const Member& member = crew_[robot];
        Errand& errand = errands_[i];
        if (member.isHalted)
            errand = {.staysUntil = Time::max()};
        else if (member.duty == Duty::None)
            errand = {.goal = layout_.robots[robot].home};
        else
            errand = {member.goal, member.nextGoal, false,
                      member.hasDeadline ? slackOf(tasks_[workers_[robot].task]) : Errand().slack,
                      member.handledAt};
    }
    return errands_;
}

double Dispatcher::slackOf(const Task& task)
{
    if (task.deadline == Time::max())
        return std::numeric_limits<double>::infinity();
    const bool isUnderWay = task.robot != RobotId::None && workers_[task.robot].task == task.id;
    const Member* member = isUnderWay ? &crew_[task.robot] : nullptr;
    CellId cell = isUnderWay ? workers_[task.robot].cell : task.stops.front();
    int moves = 0;
    Time handling{};
    const auto visit = [&](CellId stop) {
        moves += cell == stop ? 0 : distances_.estimate(cell, stop);
        cell = stop;
        handling += handling_;
    };
    for (std::size_t i = task.stopsDone; i < task.stops.size(); ++i) {
        if (i == 1 && member && member->handOverAt != CellId::None) {
            // Once to set it down, and once to take it up.
            visit(member->handOverAt);
            visit(member->handOverAt);
        }
        visit(task.stops[i]);
    }
    if (member && (member->duty == Duty::Loading || member->duty == Duty::Unloading))
        handling -= handling_ - std::max(member->handledAt - now_, Time{});
    return toSeconds(task.deadline - now_ - handling) - moves * secondsPerCell();
}

std::vector<Milestone> Dispatcher::follow(Time now, std::span<const Progress> progress)
{
    now_ = now;
    std::vector<Milestone> news;
    for (std::size_t i = 0; i < progress.size(); ++i) {
        const auto robot = static_cast<RobotId>(i);
        Member& member = crew_[robot];
        workers_[robot].cell = progress[i].cell;
        workers_[robot].heading = progress[i].heading;
        member.metresDriven = progress[i].metresDriven;
        if (member.duty == Duty::None || member.isHalted)
            continue;
        if (member.duty == Duty::Fetching || member.duty == Duty::Carrying) {
            if (progress[i].cell != member.goal || !progress[i].isAtRest)
                continue;
            arrive(robot, news);
        }
        if (now >= member.handledAt)
            completeStop(robot, news);
    }
    return news;
}

void Dispatcher::learnPace(const Member& member)
{
    // Only a deadline is worth a search. Otherwise the way that was driven stands in for the shortest.
    const double cells = member.hasDeadline
                             ? distances_.estimate(member.leg.from, member.goal)
                             : (member.metresDriven - member.leg.metresBefore) / grid().cellSize();
    if (cells < 1)
        return;
    const double kept = 1 - 1 / static_cast<double>(std::max(fewestLegsRemembered, crew_.size()));
    recentCells_ = recentCells_ * kept + cells;
    recentSeconds_ = recentSeconds_ * kept + toSeconds(now_ - member.leg.began);
}

void Dispatcher::arrive(RobotId robot, std::vector<Milestone>& news)
{
    Member& member = crew_[robot];
    const Task& task = tasks_[workers_[robot].task];
    learnPace(member);
    const bool handsOver = task.stopsDone > 0 && member.handOverAt != CellId::None;
    const bool isLast = task.stopsDone + 1 == task.stops.size();
    using enum Milestone::Kind;
    news.push_back({handsOver ? AtDropArea : (isLast ? AtDelivery : AtPackage), robot, member.goal, task});
    member.duty = task.stopsDone == 0 ? Duty::Loading : Duty::Unloading;
    member.handledAt = now_ + handling_;
    refresh(robot);
}

void Dispatcher::completeStop(RobotId robot, std::vector<Milestone>& news)
{
    Member& member = crew_[robot];
    Task& task = tasks_[workers_[robot].task];
    using enum Milestone::Kind;
    if (task.stopsDone > 0 && member.handOverAt != CellId::None) {
        task.stops.front() = member.handOverAt;
        task.stopsDone = 0;
        task.wasHandedOver = true;
        takeBack(robot);
        news.push_back({HandedOver, robot, member.goal, task});
        hasNews_ = true;
    } else if (++task.stopsDone == task.stops.size()) {
        news.push_back({Finished, robot, member.goal, task});
        workers_[robot].task = TaskId::None;
        member.isOnOwnTask = false;
        close(task.id);
    } else if (task.stopsDone == 1) {
        news.push_back({Loaded, robot, member.goal, task});
    }
    member.duty = Duty::None;
    member.goal = CellId::None;
    refresh(robot);
}

void Dispatcher::close(TaskId task)
{
    if (const auto place = std::ranges::lower_bound(pool_, task); place != pool_.end() && *place == task)
        pool_.erase(place);
    tasks_.remove(task);
    hasNews_ = true;
}

} // namespace simwright::warehouse
