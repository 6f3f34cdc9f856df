#pragma once

#include "warehouse/work/Operations.h"

#include <map>

namespace simwright::warehouse {

/// Turns news into events, and fails the run for a firm or hard deadline.
class Herald {
public:
    Herald(const Operations& operations, WorldContext& context);

    void follow(const News& news);
    void parked(RobotId robot, Time now);
    /// Says how many events were held back.
    void finish(Time now);

private:
    /// Each kind of event may come in a burst, and after that once a second.
    struct Allowance {
        double events = 500;
        Time at{};
        qint64 heldBack = 0;
    };

    /// `words` is called only if the event is made.
    template <class Words>
    void announce(Time time, const QString& kind, const QString& item, Words words);
    void tell(const Milestone& milestone, Time now);
    void tell(const Verdict& verdict);
    void tell(const Charging::Change& change, Time now);
    void tellStall(RobotId robot, Time now);
    QString nameOf(TaskId task, OrderId order) const;
    QString placeOf(RobotId robot) const;

    const Operations& operations_;
    const List<RobotId, RobotStart>& robots_;
    WorldContext& context_;
    bool tellsRoutine_;
    bool hasFailed_ = false;
    std::map<QString, Allowance> allowances_;
};

} // namespace simwright::warehouse
