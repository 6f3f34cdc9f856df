#pragma once

#include "Policy.h"
#include "strategies/assigning/Reach.h"
#include "strategies/assigning/Triage.h"

#include <map>

namespace simwright::warehouse {

/// A robot that could set off for an item, now or when it has delivered the one that it carries.
struct Hand {
    RobotId robot = RobotId::None;
    CellId cell = CellId::None;
    bool isAvailable = true;
    double freeIn = 0;
};

/// A task that is not picked up yet.
struct Job {
    enum class Standing {
        /// It has waited so long that it goes before all others.
        Overdue,
        Open,
        /// Its order could be in time, but only if others were late.
        Deferred,
        /// Its order will be late whatever is done.
        Hopeless,
    };

    const Task* task = nullptr;
    Standing standing = Standing::Open;
    /// From the arrival at its first stop to its end. Only for one with a deadline.
    double work = 0;
    /// By when a robot must be at its first stop, from now.
    double latestStart = std::numeric_limits<double>::infinity();
    /// The travel that it is worth.
    double worth = 0;
};

/// Who and what is to be matched at one instant, and at what cost. All times are in seconds.
class Batch {
public:
    Batch(Board& board, const Policy& policy, Reach& reach);

    const Grid& grid() const { return board_.grid(); }
    /// Small enough to weigh every pair.
    bool isSmall() const { return isSmall_; }
    const std::vector<Hand>& hands() const { return hands_; }
    const std::vector<Job>& jobs() const { return jobs_; }
    /// Travel less urgency. Empty if the robot cannot or must not do the job.
    std::optional<double> cost(const Hand& hand, const Job& job) const;

private:
    /// How an order with a deadline stands.
    struct Outlook {
        Job::Standing standing = Job::Standing::Open;
        /// That of its worst item.
        double slack = std::numeric_limits<double>::infinity();
        Demand demand;
    };
    using Outlooks = std::map<std::pair<OrderId, TaskId>, Outlook>;

    double secondsBetween(CellId from, CellId to) const;
    /// From a cell through the stops that are left.
    double secondsLeft(CellId from, const Task& task) const;
    double soonestStart(const Task& task) const;
    double typicalTrip() const;
    Outlooks surveyOrders() const;
    void shedLoad(Outlooks& orders) const;

    void findHands();
    void findJobs();
    void rateJobs();
    void promoteOverdue();
    void capStations();

    Board& board_;
    const Policy& policy_;
    Reach& reach_;
    double secondsPerCell_;
    bool isSmall_ = true;
    /// Distances count rows plus columns.
    bool isRough_ = false;
    std::vector<Hand> hands_;
    std::vector<Job> jobs_;
    /// Those that must stay with their robots.
    std::vector<const Task*> underWay_;
};

} // namespace simwright::warehouse
