#pragma once

#include "Charging.h"
#include "OrderBook.h"
#include "Stalls.h"

namespace simwright::warehouse {

/// The world's keys for handling, orders, deadlines, batteries and stalls.
Schema workProperties();

/// What happened in one step.
struct News {
    Time time{};
    std::vector<Refusal> refusals;
    std::vector<Milestone> milestones;
    std::vector<Verdict> verdicts;
    std::vector<Charging::Change> supplies;
    /// They have become stalled, or free again.
    std::vector<RobotId> stalls;
};

/// All that decides what the robots do, and judges it, on either side of a step of the drive.
class Operations {
public:
    /// Tasks come from `benchmark`, or from the world's orders if that is null. Throws InputError.
    Operations(const Settings& world, const Layout& layout, const Drive& drive, TaskSource* benchmark,
               WorldContext& context);

    std::span<const Errand> beforeStep(Time now);
    News afterStep(Time now);
    /// Every order is over, and every robot that can has parked. Ask after `beforeStep`.
    bool isDone() const;

    const Layout& layout() const { return layout_; }
    std::span<const Progress> progress() const { return drive_.progress(); }
    const Errand& errandOf(RobotId robot) const { return errands_[indexOf(robot)]; }
    const Dispatcher& dispatcher() const { return dispatcher_; }
    double slackOf(const Task& task) { return dispatcher_.slackOf(task); }
    const Deadlines& deadlines() const { return deadlines_; }
    /// Null in a benchmark.
    const OrderBook* book() const { return book_.get(); }
    const Batteries& batteries() const { return batteries_; }
    const Charging& charging() const { return charging_; }
    const Stalls& stalls() const { return stalls_; }

private:
    void needAssigner() const;
    void excuseIfCutOff(RobotId robot);
    void finish(const Task& task, Time now);

    const Layout& layout_;
    const Drive& drive_;
    Problem missingAssigner_;
    Bound<Assigner> assigner_;
    Distances distances_;
    Deadlines deadlines_;
    Dispatcher dispatcher_;
    std::unique_ptr<OrderBook> book_;
    TaskSource* source_;
    Batteries batteries_;
    Charging charging_;
    Stalls stalls_;
    std::span<Errand> errands_;
    Time stepBegan_{};
    Time lastFinish_{};
};

/// The scenario's first strategy of a contract. Its `strategy` is null if there is none.
template <class Contract>
Bound<Contract> firstStrategy(WorldContext& context)
{
    const std::vector<Bound<Contract>> all = context.strategies<Contract>();
    return all.empty() ? Bound<Contract>() : all.front();
}

} // namespace simwright::warehouse
