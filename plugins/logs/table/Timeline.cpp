#include "Timeline.h"

#include "Stamps.h"

#include <algorithm>

namespace simwright::table {
namespace {

using namespace std::chrono_literals;

constexpr Time day = 24h;
constexpr Time year = 365 * day;

} // namespace

Time DayCounter::place(Time timeOfDay)
{
    if (last_ && *last_<day&& * last_ - timeOfDay> day / 2 && days_ < latestTime / 2) {
        days_ += day;
        passedMidnight_ = true;
    } else if (last_ && days_ > 0s && timeOfDay - *last_ > day - 1h) {
        days_ -= day; // A straggler from just before midnight.
    }
    last_ = timeOfDay;
    return days_ + timeOfDay;
}

bool Timeline::fallsToStart(const Recent& recent, Time time, bool afterBanner) const
{
    // A calendar clock that lost its power wakes in 1970 or 2000. Any later date was meant.
    constexpr Time startOf2001 = 978'307'200s;
    if (time >= (isTimeOfDay_ ? 10min : startOf2001))
        return false;
    // Going by the row before the last, one time that is far too late does not look like a restart.
    const Time reached = afterBanner ? recent.last : std::min(recent.last, recent.beforeLast);
    if (time > reached || reached < earliest_)
        return false;
    return time < reached / 2 || reached - time > year ||
           time <= earliest_ + (reached - earliest_) / (afterBanner ? 2 : 10);
}

bool Timeline::isRestart(std::size_t source, Time time, bool afterBanner, std::span<const Time> ahead,
                         bool reachesEnd) const
{
    const Recent& recent = recent_[source];
    if (!fallsToStart(recent, time, afterBanner))
        return false;
    if (afterBanner || (recent.beforeLast - time > year && !ahead.empty() && ahead.front() - time < year))
        return true;
    if (ups_ < (time < earliest_ / 2 ? 1U : 2U) || 5 * downs_ > ups_)
        return false;

    // After a restart the rows climb from here, where stray rows would leap back to the old times.
    const auto passing = std::ranges::find_if(ahead, [&](Time next) { return next > recent.last; });
    const std::span<const Time> below(ahead.begin(), passing);
    std::int64_t ups = 0;
    std::int64_t downs = 0;
    Time last = time;
    for (const Time next : below) {
        ups += next > last;
        downs += next < last;
        last = next;
    }
    const bool staysBelow = passing == ahead.end();
    if (last <= time)
        return staysBelow && !below.empty() && downs == 0; // Many rows may share a time.
    const Time usualStep = (last - time) / ups;
    if (4 * downs > ups || (!staysBelow && (*passing - last) / 3 >= usualStep))
        return false;
    const bool fillsTheTimeBefore = reachesEnd && last < earliest_ && (earliest_ - last) / 2 < usualStep;
    return !fillsTheTimeBefore;
}

bool Timeline::restart(Time time)
{
    if (toSeconds(latest_) + toSeconds(offset_) + toSeconds(step_) - std::min(toSeconds(time), 0.0) >
        toSeconds(latestTime))
        return false;
    Timeline next(isTimeOfDay_);
    next.step_ = step_ > 0s ? step_ : 1s;
    next.offset_ = offset_ + latest_ + next.step_ - time;
    *this = next;
    return true;
}

Time Timeline::place(std::size_t source, Time time)
{
    if (source >= recent_.size())
        recent_.resize(source + 1);
    Recent& recent = recent_[source];
    if (recent.rows > 0 && time > recent.last) {
        ++ups_;
        // A calendar clock that is set again needs no more help.
        if (time - recent.last > year)
            offset_ = {};
        else
            step_ = time - recent.last;
    }
    downs_ += stepsBack(source, time);
    recent = {recent.rows + 1, time, recent.rows > 0 ? recent.last : time};
    earliest_ = std::min(earliest_, time);
    latest_ = std::max(latest_, time);
    return time + offset_;
}

} // namespace simwright::table
