#include "core/logs/ChannelStatistics.h"

#include "core/signals/SignalStore.h"

namespace simwright {

void ChannelStatistics::add(Time time, std::span<const double> sample)
{
    const std::size_t before = values + noReturns;
    for (const double reading : sample) {
        if (isValue(reading)) {
            ++values;
            sum += reading;
            minimum = std::min(minimum, reading);
            maximum = std::max(maximum, reading);
        } else if (isNoReturn(reading)) {
            ++noReturns;
        }
    }
    if (values + noReturns == before)
        return;
    if (samples++ == 0)
        start = time;
    end = time;
}

ChannelStatistics statisticsOf(const Signal& signal)
{
    ChannelStatistics statistics;
    for (std::size_t i = 0, size = signal.size(); i < size; ++i)
        statistics.add(signal.time(i), signal.values(i));
    return statistics;
}

} // namespace simwright
