#include "Policy.h"

namespace simwright::warehouse {

Schema Policy::properties()
{
    return {
        prop::number("urgency_weight", 3, "",
                     "The detour that the most urgent item is worth, in typical trips.")
            .within(0, 1000),
        prop::number("swap_gain_s", 3, "s",
                     "A robot changes its item before pickup only to gain more than this.")
            .within(0, 1e5),
        prop::integer("station_cap", 20, "The most robots that head for one pickup cell.").within(1, 1e6),
        prop::number("patience_s", 300, "s",
                     "An item is overdue this long after its deadline, or after its release if it has none.")
            .within(0, 1e7),
        prop::number("overdue_share", 0.1, "",
                     "The share of robots, at least one, that take overdue items before all others.")
            .within(0, 1),
        prop::integer("exact_limit", 300, "Up to this many robots, every robot is weighed for every item.")
            .within(0, 5000),
        prop::integer("neighbours", 8,
                      "Beyond the exact limit, each robot and item weighs this many nearest.")
            .within(1, 1000),
    };
}

Policy::Policy(const Settings& settings)
    : urgencyWeight(settings.number("urgency_weight")),
      swapGain(settings.number("swap_gain_s")),
      stationCap(static_cast<std::size_t>(settings.integer("station_cap"))),
      patience(settings.number("patience_s")),
      overdueShare(settings.number("overdue_share")),
      exactLimit(static_cast<std::size_t>(settings.integer("exact_limit"))),
      neighbours(static_cast<std::size_t>(settings.integer("neighbours")))
{
}

} // namespace simwright::warehouse
