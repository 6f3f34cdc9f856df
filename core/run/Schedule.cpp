#include "core/run/Schedule.h"

namespace simwright {

Schedule::Schedule(std::shared_ptr<const Log> log, const Series& series, Time offset)
    : start_(offset), log_(std::move(log)), series_(&series), skipped_(series.countUpTo(-offset - Time(1)))
{
}

std::optional<Time> Schedule::firing(std::size_t number) const
{
    // Each time is rounded on its own, so that a rate such as 30 Hz does not drift.
    if (!series_)
        return start_ + Time(std::llround(static_cast<double>(number) * periodNs_));
    if (skipped_ + number >= series_->size())
        return std::nullopt;
    return series_->time(skipped_ + number) + start_;
}

std::size_t Schedule::countUpTo(Time time) const
{
    if (series_)
        return std::max(series_->countUpTo(time - start_), skipped_) - skipped_;
    if (time < start_)
        return 0;
    auto count = static_cast<std::size_t>(static_cast<double>((time - start_).count()) / periodNs_);
    while (*firing(count) <= time)
        ++count;
    return count;
}

} // namespace simwright
