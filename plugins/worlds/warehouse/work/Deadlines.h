#pragma once

#include <simwright/Settings.h>
#include <simwright/warehouse/Assigner.h>

#include <deque>
#include <map>
#include <tuple>
#include <utility>

namespace simwright::warehouse {

/// The deadlines that share a firm window: those of one periodic order or one stream, or all the rest.
enum class SeriesId : std::uint32_t { OneOff };

struct Deadline {
    Time due = Time::max();
    /// It is an order's if `task` is TaskId::None, and else that task's own.
    OrderId order = OrderId::None;
    TaskId task = TaskId::None;
    Strictness strictness = Strictness::Soft;
    SeriesId series = SeriesId::OneOff;
};

struct Verdict {
    Deadline deadline;
    bool isMet = false;
    /// When the work was done, or the deadline passed.
    Time time{};
    bool failsTheRun = false;
};

/// More than `misses` among `window` in a row fail the run.
struct FirmRule {
    int misses = 1;
    int window = 5;
};

/// The world's "deadlines" group.
Property deadlineProperties();
/// Throws InputError.
FirmRule firmRuleOf(const Settings& world);

/// Gives each deadline one verdict.
class Deadlines {
public:
    explicit Deadlines(const FirmRule& rule) : rule_(rule) {}

    const FirmRule& rule() const { return rule_; }
    /// Time::max() is no deadline.
    void watch(const Deadline& deadline);
    /// Its work is done. Call `expire` first for all that fell due before `now`.
    void settle(const Deadline& deadline, Time now);
    /// What is due up to and at this instant is missed.
    void expire(Time time);
    /// There has been a deadline.
    bool areInUse() const { return areInUse_; }
    std::vector<Verdict> takeVerdicts() { return std::exchange(verdicts_, {}); }

private:
    struct Window {
        qint64 verdicts = 0;
        /// The numbers of the verdicts in it that were misses.
        std::deque<qint64> misses;
    };

    void judge(const Deadline& deadline, bool isMet, Time time);

    FirmRule rule_;
    bool areInUse_ = false;
    std::map<std::tuple<Time, OrderId, TaskId>, Deadline> open_;
    std::map<SeriesId, Window> windows_;
    std::vector<Verdict> verdicts_;
};

} // namespace simwright::warehouse
