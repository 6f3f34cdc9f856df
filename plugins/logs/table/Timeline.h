#pragma once

#include <simwright/Time.h>

#include <optional>
#include <span>
#include <vector>

namespace simwright::table {

/// Adds the days to a time of day that passes midnight.
class DayCounter {
public:
    Time place(Time timeOfDay);
    bool passedMidnight() const { return passedMidnight_; }

private:
    std::optional<Time> last_;
    Time days_{};
    bool passedMidnight_ = false;
};

/// Tells a clock that starts again from rows that are merely out of order, and keeps time running on.
/// Rows come from `sources`, numbered from 0, which share the clock but need not take turns.
class Timeline {
public:
    explicit Timeline(bool isTimeOfDay) : isTimeOfDay_(isTimeOfDay) {}

    bool stepsBack(std::size_t source, Time time) const
    {
        return source < recent_.size() && recent_[source].rows > 0 && time < recent_[source].last;
    }

    /// For a row that steps back. `ahead` holds the next few rows' times, which are all that remain if
    /// `reachesEnd`.
    bool isRestart(std::size_t source, Time time, bool afterBanner, std::span<const Time> ahead,
                   bool reachesEnd) const;
    /// Makes `time` follow the latest so far. False if times would grow too large.
    bool restart(Time time);

    /// Takes in the next row, and returns its time on the whole log's clock.
    Time place(std::size_t source, Time time);

private:
    struct Recent {
        std::size_t rows = 0;
        Time last{};
        Time beforeLast{};
    };

    bool fallsToStart(const Recent& recent, Time time, bool afterBanner) const;

    bool isTimeOfDay_;
    Time offset_{};
    Time step_{};
    // Since the last restart:
    std::vector<Recent> recent_;
    Time earliest_ = Time::max();
    Time latest_ = Time::min();
    std::size_t ups_ = 0;
    std::size_t downs_ = 0;
};

} // namespace simwright::table
