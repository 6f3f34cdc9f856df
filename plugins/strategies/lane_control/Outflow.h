#pragma once

#include "Board.h"
#include "Rules.h"

namespace simwright::cardeck {

/// Lets the vehicles out of one lane, and follows how many have left the ship.
///
/// The drivers in an open lane set off one at a time, so a lane that opens for a moment lets out just one.
class Outflow {
public:
    /// `sent` holds the masses that were sent to the lane, from its far end.
    Outflow(const Site& site, const Rules& rules, LaneId lane, std::span<const double> sent,
            const Picture& picture);

    LaneId lane() const { return lane_; }
    bool isEmpty() const { return out_ == heelsDeg_.size(); }
    /// Someone is left, and nobody is on the way out.
    bool isIdle() const { return called_ == out_ && !isEmpty(); }

    // The most that the heel can change: by those on the way out, by the next, and by all who still wait.
    double comingDeg() const { return sumDeg(out_, called_); }
    double nextDeg() const { return heelsDeg_.at(called_); }
    double restDeg() const { return sumDeg(called_, heelsDeg_.size()); }

    void callNext(Time now);
    void callRest(Time now);

    void watch(Time now, std::ptrdiff_t tracks);
    LaneShow show(Time now) const;

private:
    double sumDeg(std::size_t first, std::size_t end) const;

    const Rules* rules_;
    LaneId lane_;
    double length_;
    std::vector<double> heelsDeg_;
    /// Counted from the far end: those who may go, who have left the lane, and who have left the ship.
    std::size_t called_ = 0;
    std::size_t leaving_ = 0;
    std::size_t out_ = 0;
    std::ptrdiff_t tracks_;
    Time openedAt_{};
    Time progressAt_{};
};

} // namespace simwright::cardeck
