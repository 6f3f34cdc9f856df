#include "Deadlines.h"

namespace simwright::warehouse {

Property deadlineProperties()
{
    return prop::group(
        "deadlines",
        {prop::number("default_s", 0, "s", "For orders of the table or the file that have none. 0: none.")
             .within(0, 1e9),
         prop::integer("firm_misses", 1,
                       "Firm deadlines fail the run after more misses than this in a window.")
             .within(0, 1e6),
         prop::integer("firm_window", 5, "How many firm deadlines in a row make a window.").within(1, 1e6)},
        "What all deadlines share.");
}

FirmRule firmRuleOf(const Settings& world)
{
    const Settings group = world.group("deadlines");
    const FirmRule rule{static_cast<int>(group.integer("firm_misses")),
                        static_cast<int>(group.integer("firm_window"))};
    if (rule.misses >= rule.window)
        throw InputError(
            group.problem("firm_misses", "it must be less than firm_window, or no run could fail"));
    return rule;
}

void Deadlines::watch(const Deadline& deadline)
{
    if (deadline.due == Time::max())
        return;
    open_.try_emplace({deadline.due, deadline.order, deadline.task}, deadline);
    areInUse_ = true;
}

void Deadlines::settle(const Deadline& deadline, Time now)
{
    if (const auto entry = open_.extract({deadline.due, deadline.order, deadline.task}))
        judge(entry.mapped(), true, now);
}

void Deadlines::expire(Time time)
{
    while (!open_.empty() && open_.begin()->second.due <= time) {
        const Deadline deadline = open_.extract(open_.begin()).mapped();
        judge(deadline, false, deadline.due);
    }
}

void Deadlines::judge(const Deadline& deadline, bool isMet, Time time)
{
    bool fails = !isMet && deadline.strictness == Strictness::Hard;
    if (deadline.strictness == Strictness::Firm) {
        Window& window = windows_[deadline.series];
        ++window.verdicts;
        if (!isMet) {
            window.misses.push_back(window.verdicts);
            while (window.misses.front() <= window.verdicts - rule_.window)
                window.misses.pop_front();
            fails = std::ssize(window.misses) > rule_.misses;
        }
    }
    verdicts_.push_back({deadline, isMet, time, fails});
}

} // namespace simwright::warehouse
