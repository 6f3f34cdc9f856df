#include "Ledger.h"

#include "FleetSize.h"

#include <algorithm>
#include <map>

namespace simwright::warehouse {
namespace {

double secondsOrNone(std::optional<Time> time)
{
    return time && *time != Time::max() ? toSeconds(*time) : notSent;
}

std::vector<TableColumn> taskColumns(bool isOnGrid)
{
    if (isOnGrid)
        return {{"task"}, {"robot"}, {"finished_step"}};
    return {{"task"},       {"order", true}, {"product", true}, {"robot", true},
            {"released_s"}, {"deadline_s"},  {"finished_s"},    {"handed_over"}};
}

std::vector<TableColumn> robotColumns()
{
    std::vector<TableColumn> columns{{"robot", true}, {"delivered"},  {"handed_over"}, {"time_s"},
                                     {"parked_at_s"}, {"distance_m"}, {"energy_wh"},   {"battery_percent"},
                                     {"charges"},     {"stalls"}};
    for (const ChannelState& state : activityStates())
        columns.push_back({state.label.toLower().replace(' ', '_') + "_s"});
    return columns;
}

} // namespace

Ledger::Ledger(const Operations& operations, bool isOnGrid, WorldContext& context)
    : operations_(operations),
      context_(context),
      isOnGrid_(isOnGrid),
      tasks_(context.addTable("tasks", taskColumns(isOnGrid))),
      orders_(context.addTable("orders", {{"order", true},
                                          {"status", true},
                                          {"items"},
                                          {"delivery", true},
                                          {"released_s"},
                                          {"deadline_s"},
                                          {"finished_s"},
                                          {"slack_s"}})),
      robots_(context.addTable("robots", robotColumns())),
      accounts_(operations.layout().robots.size())
{
}

void Ledger::addTask(const Milestone& finish, Time now)
{
    const Task& task = finish.task;
    const auto number = static_cast<double>(indexOf(task.id));
    longestTask_ = std::max(longestTask_, now - task.released);
    if (isOnGrid_) {
        context_.addRow(
            tasks_, std::array<Cell, 3>{number, static_cast<double>(indexOf(finish.robot)), toSeconds(now)});
        return;
    }
    const Order* order = operations_.book() ? &operations_.book()->orders()[task.order] : nullptr;
    context_.addRow(tasks_, std::array<Cell, 8>{number, order ? order->name : QString(),
                                                order ? order->parcelOf(task.id).product : QString(),
                                                operations_.layout().robots[finish.robot].name,
                                                toSeconds(task.released), secondsOrNone(task.deadline),
                                                toSeconds(now), task.wasHandedOver ? 1.0 : 0.0});
}

void Ledger::addOrder(const Order& order, Time now)
{
    const bool isLate = order.finished ? *order.finished > order.deadline.due : now >= order.deadline.due;
    const QString status = order.finished ? (isLate ? "late" : "finished") : (isLate ? "overdue" : "open");
    const double due = secondsOrNone(order.deadline.due);
    const bool hasSlack = order.finished && isValue(due);
    context_.addRow(
        orders_,
        std::array<Cell, 8>{order.name, status, static_cast<double>(order.parcels.size()), order.area->id,
                            toSeconds(order.released), due, secondsOrNone(order.finished),
                            hasSlack ? toSeconds(order.deadline.due - *order.finished) : notSent});
}

void Ledger::followOrders(const News& news)
{
    for (const Refusal& refusal : news.refusals) {
        if (refusal.order.isEmpty())
            continue;
        ++ordersRefused_;
        context_.addRow(orders_,
                        std::array<Cell, 8>{refusal.order, QStringLiteral("refused"), notSent, QString(),
                                            toSeconds(refusal.time), notSent, notSent, notSent});
    }
    for (const OrderId id : operations_.book()->justFinished()) {
        const Order& order = operations_.book()->orders()[id];
        addOrder(order, news.time);
        ++ordersFinished_;
        orderSeconds_ += toSeconds(*order.finished - order.released);
    }
}

std::vector<RobotId> Ledger::follow(const News& news)
{
    if (operations_.book())
        followOrders(news);
    std::vector<RobotId> parked;
    for (std::size_t i = 0; i < accounts_.size(); ++i) {
        const auto robot = static_cast<RobotId>(i);
        const Errand& errand = operations_.errandOf(robot);
        const Progress& progress = operations_.progress()[i];
        Account& account = accounts_[robot];
        if (!errand.isIdle) {
            account.parked.reset();
        } else if (!account.parked && errand.goal == progress.cell && progress.isAtRest) {
            account.parked = news.time;
            parked.push_back(robot);
        }
    }
    for (const Milestone& milestone : news.milestones) {
        Account& account = accounts_[milestone.robot];
        if (milestone.kind == Milestone::Kind::Finished) {
            ++account.delivered;
            account.time = news.time;
            addTask(milestone, news.time);
        } else if (milestone.kind == Milestone::Kind::HandedOver) {
            ++account.handedOver;
            account.time = news.time;
        }
    }
    return parked;
}

void Ledger::finishOrders(Time now)
{
    const OrderBook* book = operations_.book();
    if (!book)
        return;
    double open = 0;
    book->orders().visit([&](const Order& order) {
        if (!order.finished) {
            addOrder(order, now);
            ++open;
        }
        return true;
    });
    context_.setMetric("orders_finished", ordersFinished_);
    context_.setMetric("orders_open", open);
    context_.setMetric("orders_refused", ordersRefused_);
    context_.setMetric("order_time_mean_s", ordersFinished_ > 0 ? orderSeconds_ / ordersFinished_ : 0);
}

void Ledger::finishRobots(Time now, const Timeline& timeline)
{
    const Batteries& batteries = operations_.batteries();
    std::map<QString, double> sums{{"distance_m", 0}, {"energy_wh", 0}, {"stalls", 0}, {"hand_overs", 0}};
    for (const RobotId robot : accounts_.ids()) {
        const Account& account = accounts_[robot];
        const double metres = operations_.progress()[indexOf(robot)].metresDriven;
        const double stalls = operations_.stalls().stallsOf(robot);
        const double charges = operations_.charging().chargesOf(robot);
        std::vector<Cell> row{operations_.layout().robots[robot].name,
                              static_cast<double>(account.delivered),
                              static_cast<double>(account.handedOver),
                              toSeconds(account.time),
                              secondsOrNone(account.parked),
                              metres,
                              batteries.usedWh(robot),
                              batteries.canRunOut() ? 100 * batteries.level(robot) : notSent,
                              charges,
                              stalls};
        for (std::size_t activity = 0; activity < activityCount; ++activity)
            row.emplace_back(toSeconds(timeline.timeOn(robot, static_cast<Activity>(activity), now)));
        context_.addRow(robots_, row);
        sums["distance_m"] += metres;
        sums["energy_wh"] += batteries.usedWh(robot);
        sums["stalls"] += stalls;
        sums["hand_overs"] += account.handedOver;
        if (batteries.canRunOut()) {
            sums["charges"] += charges;
            sums["flat_batteries"] += operations_.charging().supplyOf(robot) == Supply::Flat;
        }
    }
    for (const auto& [name, sum] : sums)
        context_.setMetric(name, sum);
    context_.setMetric("robots_stalled", operations_.stalls().stalledNow());
}

void Ledger::setRobotTimes()
{
    const auto count = static_cast<double>(accounts_.size());
    double sum = 0;
    for (const RobotId robot : accounts_.ids()) {
        sum += toSeconds(accounts_[robot].time);
        context_.setMetric("robots." + operations_.layout().robots[robot].name + ".time_s",
                           toSeconds(accounts_[robot].time));
    }
    double squares = 0;
    for (const Account& account : accounts_)
        squares += std::pow(toSeconds(account.time) - sum / count, 2);
    context_.setMetric("robot_time_mean_s", sum / count);
    context_.setMetric("robot_time_sd_s", count > 1 ? std::sqrt(squares / (count - 1)) : 0);
}

void Ledger::finish(Time now, const Timeline& timeline)
{
    finishOrders(now);
    finishRobots(now, timeline);
    if (operations_.book() && !accounts_.empty() && accounts_.size() <= smallFleet)
        setRobotTimes();
    const Task* oldest = operations_.dispatcher().tasks().oldest();
    const Time age = oldest ? now - oldest->released : Time{};
    context_.setMetric("tasks_open", static_cast<double>(operations_.dispatcher().tasks().size()));
    context_.setMetric("oldest_task_age_s", toSeconds(age));
    context_.setMetric("longest_task_s", toSeconds(longestTask_));
}

} // namespace simwright::warehouse
