#pragma once

#include <simwright/Channel.h>

#include <memory>
#include <optional>

namespace simwright {

/// When a sensor fires: at a fixed rate, or when a log has a sample.
class Schedule {
public:
    Schedule(double rateHz, Time phase) : periodNs_(1e9 / rateHz), start_(phase) {}
    /// `series` must belong to `log`. Samples before time 0 are left out.
    Schedule(std::shared_ptr<const Log> log, const Series& series, Time offset);

    /// To the nearest nanosecond. Zero for a log.
    Time period() const { return Time(std::llround(periodNs_)); }
    /// Empty once a log has run out.
    std::optional<Time> firing(std::size_t number) const;
    /// How many firings are at or before `time`.
    std::size_t countUpTo(Time time) const;

    /// For finding a schedule's equals. The order means nothing.
    auto operator<=>(const Schedule&) const = default;

private:
    double periodNs_ = 0;
    Time start_;
    std::shared_ptr<const Log> log_;
    const Series* series_ = nullptr;
    std::size_t skipped_ = 0;
};

} // namespace simwright
