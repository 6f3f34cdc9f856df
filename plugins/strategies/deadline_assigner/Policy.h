#pragma once

#include <simwright/Settings.h>

namespace simwright::warehouse {

/// The deadline-aware assigner's settings. Times are in seconds.
struct Policy {
    static Schema properties();
    explicit Policy(const Settings& settings);

    double urgencyWeight;
    double swapGain;
    std::size_t stationCap;
    double patience;
    double overdueShare;
    std::size_t exactLimit;
    std::size_t neighbours;
};

} // namespace simwright::warehouse
