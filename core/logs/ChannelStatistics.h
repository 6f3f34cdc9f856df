#pragma once

#include <simwright/Channel.h>

namespace simwright {

class Signal;

/// Running figures of a channel. Each number of a wide sample counts on its own, except in `samples`.
struct ChannelStatistics {
    /// No-returns included; samples that were not sent left out.
    std::size_t samples = 0;
    std::size_t values = 0;
    std::size_t noReturns = 0;
    double minimum = std::numeric_limits<double>::infinity();
    double maximum = -std::numeric_limits<double>::infinity();
    long double sum = 0;
    Time start{};
    Time end{};

    void add(Time time, std::span<const double> sample);
    /// NaN if there are no values.
    double mean() const { return values > 0 ? static_cast<double>(sum / values) : notSent; }
};

ChannelStatistics statisticsOf(const Signal& signal);

} // namespace simwright
