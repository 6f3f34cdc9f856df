#pragma once

#include "Timeline.h"

namespace simwright::warehouse {

/// The tables of tasks, orders and robots, and the metrics that sum them up.
class Ledger {
public:
    /// In grid motion, tasks are listed as the public benchmarks' checkers read them.
    Ledger(const Operations& operations, bool isOnGrid, WorldContext& context);

    /// Returns the robots that have just parked after work.
    std::vector<RobotId> follow(const News& news);
    void finish(Time now, const Timeline& timeline);

private:
    struct Account {
        int delivered = 0;
        int handedOver = 0;
        /// When it last set an item down.
        Time time{};
        /// Empty while it is away.
        std::optional<Time> parked = Time{};
    };

    void addTask(const Milestone& finish, Time now);
    void addOrder(const Order& order, Time now);
    void followOrders(const News& news);
    void finishOrders(Time now);
    void finishRobots(Time now, const Timeline& timeline);
    void setRobotTimes();

    const Operations& operations_;
    WorldContext& context_;
    bool isOnGrid_;
    TableId tasks_;
    TableId orders_;
    TableId robots_;
    List<RobotId, Account> accounts_;
    double ordersRefused_ = 0;
    double ordersFinished_ = 0;
    double orderSeconds_ = 0;
    Time longestTask_{};
};

} // namespace simwright::warehouse
