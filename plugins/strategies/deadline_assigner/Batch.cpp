#include "Batch.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace simwright::warehouse {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// More than any trip, so that travel decides only among jobs of one standing.
constexpr double standingStep = 1e6;
/// A search for each stop is too slow and takes too much room beyond this many cells in all.
constexpr std::size_t mostCellsSearched = 100'000'000;
/// The rest of the fleet's time is kept for orders yet to come.
constexpr double plannedShare = 0.7;
/// With this much slack, in typical trips, an order is half as urgent as with none.
constexpr double halfUrgentTrips = 2;

/// How far off an estimate of this many seconds may well be.
double doubtOf(double seconds)
{
    return 1 + 0.1 * seconds;
}

bool isHopeless(double slack, double needed)
{
    return needed == never || slack < -doubtOf(needed) / 2;
}

bool hasDeadline(const Task& task)
{
    return task.deadline != Time::max();
}

/// A task of no order stands alone.
std::pair<OrderId, TaskId> orderOf(const Task& task)
{
    return {task.order, task.order == OrderId::None ? task.id : TaskId::None};
}

double weightOf(Strictness strictness)
{
    return strictness == Strictness::Soft ? 1 : (strictness == Strictness::Firm ? 2 : 4);
}

std::size_t countStops(const Board& board)
{
    std::vector<bool> isStop(board.grid().size());
    for (const TaskId id : board.unfinished()) {
        for (const CellId stop : board.task(id).stops)
            isStop[indexOf(stop)] = true;
    }
    return static_cast<std::size_t>(std::ranges::count(isStop, true));
}

} // namespace

Batch::Batch(Board& board, const Policy& policy, Reach& reach)
    : board_(board), policy_(policy), reach_(reach), secondsPerCell_(board.secondsPerCell())
{
    if (std::ranges::none_of(board.robots(), &Worker::isAvailable))
        return;
    isSmall_ = board.robots().size() <= policy.exactLimit;
    isRough_ = !isSmall_ && countStops(board) * grid().size() > mostCellsSearched;
    findJobs();
    findHands();
    rateJobs();
    promoteOverdue();
    capStations();
}

double Batch::secondsBetween(CellId from, CellId to) const
{
    if (isRough_) {
        const int blocks = std::abs(grid().rowOf(from) - grid().rowOf(to)) +
                           std::abs(grid().columnOf(from) - grid().columnOf(to));
        return reach_.leads(board_, from, to) ? blocks * secondsPerCell_ : never;
    }
    const int moves = board_.distance(from, to);
    return moves == Board::unreachable ? never : moves * secondsPerCell_;
}

double Batch::secondsLeft(CellId from, const Task& task) const
{
    double seconds = 0;
    for (const CellId stop : std::span(task.stops).subspan(task.stopsDone))
        seconds += secondsBetween(std::exchange(from, stop), stop) + toSeconds(board_.handlingTime());
    return seconds;
}

void Batch::findJobs()
{
    for (const TaskId id : board_.unfinished()) {
        const Task& task = board_.task(id);
        if (task.robot != RobotId::None && !board_.robots()[indexOf(task.robot)].isAvailable) {
            underWay_.push_back(&task);
            continue;
        }
        Job& job = jobs_.emplace_back(Job{&task});
        if (hasDeadline(task)) {
            job.work = secondsLeft(task.stops.front(), task);
            job.latestStart = toSeconds(task.deadline - board_.now()) - job.work;
        }
    }
}

void Batch::findHands()
{
    const std::span<const Worker> robots = board_.robots();
    for (std::size_t i = 0; i < robots.size(); ++i) {
        if (robots[i].isAvailable)
            hands_.push_back({static_cast<RobotId>(i), robots[i].cell});
    }
    if (!isSmall_)
        return;
    // A robot that is about to deliver may be at an item sooner than one that is free now.
    for (const Task* task : underWay_) {
        const double freeIn = secondsLeft(robots[indexOf(task->robot)].cell, *task);
        if (freeIn < never)
            hands_.push_back({task->robot, task->stops.back(), false, freeIn});
    }
}

/// In a large batch some robot is taken to be near, unless the task has its own.
double Batch::soonestStart(const Task& task) const
{
    if (!isSmall_)
        return task.robot == RobotId::None
                   ? 0
                   : secondsBetween(board_.robots()[indexOf(task.robot)].cell, task.stops.front());
    double soonest = never;
    for (const Hand& hand : hands_)
        soonest = std::min(soonest, hand.freeIn + secondsBetween(hand.cell, task.stops.front()));
    return soonest;
}

Batch::Outlooks Batch::surveyOrders() const
{
    Outlooks orders;
    const auto add = [&](const Task& task, double needed) -> Outlook& {
        Outlook& order = orders[orderOf(task)];
        const double left = toSeconds(task.deadline - board_.now());
        order.slack = std::min(order.slack, left - needed);
        order.demand.due = std::max(order.demand.due, left);
        order.demand.weight = weightOf(task.strictness);
        if (isHopeless(left - needed, needed))
            order.standing = Job::Standing::Hopeless;
        return order;
    };
    for (const Job& job : jobs_) {
        const Task& task = *job.task;
        if (!hasDeadline(task))
            continue;
        // No need to look for a robot once even the trip itself is too long.
        const double start = isHopeless(job.latestStart, job.work) ? 0 : soonestStart(task);
        Outlook& order = add(task, start + job.work);
        // Until it has a robot, the way there is taken to be as long as the trip.
        order.demand.load += job.work + (task.robot == RobotId::None ? job.work : start);
    }
    for (const Task* task : underWay_) {
        if (hasDeadline(*task) && orders.contains(orderOf(*task)))
            add(*task, secondsLeft(board_.robots()[indexOf(task->robot)].cell, *task));
    }
    return orders;
}

void Batch::shedLoad(Outlooks& orders) const
{
    const auto isAtWork = [](const Worker& robot) { return robot.isAvailable || robot.task != TaskId::None; };
    const double capacity =
        plannedShare * static_cast<double>(std::ranges::count_if(board_.robots(), isAtWork));
    std::vector<Outlook*> open;
    std::vector<Demand> demands;
    for (auto& [key, order] : orders) {
        if (order.standing != Job::Standing::Open)
            continue;
        // An order that is not hopeless fits if it is alone.
        order.demand.load = std::min(order.demand.load, capacity * order.demand.due);
        open.push_back(&order);
        demands.push_back(order.demand);
    }
    const std::vector<bool> isGivenUp = triage(demands, capacity);
    for (std::size_t i = 0; i < open.size(); ++i) {
        if (isGivenUp[i])
            open[i]->standing = Job::Standing::Deferred;
    }
}

double Batch::typicalTrip() const
{
    double sum = 0;
    int count = 0;
    for (const Job& job : jobs_) {
        if (hasDeadline(*job.task) && job.work < never) {
            sum += job.work;
            ++count;
        }
    }
    return count > 0 ? std::max(sum / count, secondsPerCell_)
                     : (grid().rows() + grid().columns()) * secondsPerCell_ / 3;
}

void Batch::rateJobs()
{
    Outlooks orders = surveyOrders();
    shedLoad(orders);
    const double trip = typicalTrip();
    const double mostWorth = policy_.urgencyWeight * trip;
    for (Job& job : jobs_) {
        const Task& task = *job.task;
        if (!hasDeadline(task)) {
            // Age counts for less than any pressing deadline.
            const double age = toSeconds(board_.now() - task.released);
            job.worth = mostWorth * 0.25 * age / (age + policy_.patience + 1);
            continue;
        }
        const Outlook& order = orders[orderOf(task)];
        // A miss of a hard deadline ends the run, so there is nothing to save by giving it up.
        job.standing = task.strictness == Strictness::Hard ? Job::Standing::Open : order.standing;
        if (job.standing == Job::Standing::Open)
            job.worth = mostWorth * weightOf(task.strictness) /
                        (1 + std::max(0.0, order.slack) / (halfUrgentTrips * trip));
    }
}

/// Only a few robots serve these, or a long overload would fill the fleet with late work.
void Batch::promoteOverdue()
{
    const auto waitingSince = [](const Task& task) {
        return hasDeadline(task) ? task.deadline : task.released;
    };
    const auto isOverdue = [&](const Task* task) {
        return toSeconds(board_.now() - waitingSince(*task)) >= policy_.patience;
    };
    const auto quota =
        static_cast<std::ptrdiff_t>(policy_.overdueShare * static_cast<double>(board_.robots().size()));
    std::ptrdiff_t places = std::max<std::ptrdiff_t>(1, quota) - std::ranges::count_if(underWay_, isOverdue);

    std::vector<Job*> overdue;
    for (Job& job : jobs_) {
        if (places > 0 && isOverdue(job.task))
            overdue.push_back(&job);
    }
    std::ranges::stable_sort(overdue, {}, [&](const Job* job) { return waitingSince(*job->task); });
    for (auto job = overdue.begin(); job != overdue.end() && places > 0; ++job) {
        const auto canDo = [&](const Hand& hand) {
            return hand.isAvailable && reach_.canDo(board_, hand.cell, *(*job)->task);
        };
        if (std::ranges::any_of(hands_, canDo)) {
            (*job)->standing = Job::Standing::Overdue;
            --places;
        }
    }
}

/// The jobs of one station are equally far from any robot, so the worthiest can be chosen before matching.
void Batch::capStations()
{
    std::unordered_map<CellId, std::size_t> bound;
    for (const Task* task : underWay_)
        ++bound[task->stops[task->stopsDone]];
    std::ranges::stable_sort(jobs_, {}, [&](const Job& job) {
        return std::tuple(job.standing,
                          -job.worth - (job.task->robot == RobotId::None ? 0 : policy_.swapGain));
    });
    std::vector<Job> admitted;
    for (const Job& job : jobs_) {
        const CellId station = job.task->stops.front();
        if (reach_.canDo(board_, station, *job.task) && bound[station]++ < policy_.stationCap)
            admitted.push_back(job);
    }
    jobs_ = std::move(admitted);
}

std::optional<double> Batch::cost(const Hand& hand, const Job& job) const
{
    // A busy robot may be held up for any time, and what has no deadline to keep would never lose patience.
    if (!hand.isAvailable && (job.standing != Job::Standing::Open || !hasDeadline(*job.task)))
        return std::nullopt;
    const double start = hand.freeIn + secondsBetween(hand.cell, job.task->stops.front());
    if (start == never)
        return std::nullopt;
    const double travel = start - (job.task->robot == hand.robot ? policy_.swapGain : 0);
    if (job.standing != Job::Standing::Open)
        return travel +
               standingStep * (static_cast<int>(job.standing) - static_cast<int>(Job::Standing::Open));
    // A robot that would be late earns none of the job's worth.
    const double margin = (job.latestStart - start) / doubtOf(start + job.work);
    const double chance = margin < never ? 0.5 + 0.5 * margin / (1 + std::abs(margin)) : 1;
    return travel - job.worth * chance;
}

} // namespace simwright::warehouse
