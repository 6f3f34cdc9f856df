#pragma once

#include "core/analysis/Comparison.h"

#include <functional>

namespace simwright::testing {

/// Evenly spaced sample times.
struct Clock {
    double rateHz = 10;
    int count = 101;
    Time start{};
};

/// `rowAt` takes the seconds since the clock's start.
inline void addRows(SignalStore& store, const ChannelInfo& info, const Clock& clock,
                    const std::function<std::vector<double>(double)>& rowAt)
{
    const auto stream = store.addStream({info});
    for (int i = 0; i < clock.count; ++i)
        stream->append(clock.start + fromSeconds(i / clock.rateHz), rowAt(i / clock.rateHz));
}

inline void addSeries(SignalStore& store, const ChannelInfo& info, const Clock& clock,
                      const std::function<double(double)>& valueAt)
{
    addRows(store, info, clock, [&](double t) { return std::vector{valueAt(t)}; });
}

/// One value a second, from time 0.
inline void addValues(SignalStore& store, const ChannelInfo& info, const std::vector<double>& values)
{
    addSeries(store, info, {1, static_cast<int>(values.size())},
              [&](double t) { return values[static_cast<std::size_t>(t)]; });
}

/// Two stores whose channels called "v" are paired.
struct Bench {
    SignalStore real;
    SignalStore sim;
    ComparisonRequest request{.pairs = {{"p", "v", "v"}}, .realFile = "real.csv", .simFile = "sim.csv"};

    Comparison run() const { return compare(real, sim, request); }
    ErrorFigures figures() const { return run().pairs.at(0).figures; }

    QString warnings() const
    {
        QString all;
        for (const Problem& warning : run().warnings)
            all += warning.text() + '\n';
        return all;
    }
};

constexpr Time unixStart{1'700'000'000'123'456'789};

} // namespace simwright::testing
