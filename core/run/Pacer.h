#pragma once

#include <simwright/Time.h>

namespace simwright {

/// Holds a run to the wall clock. It only says how long to wait, so it cannot change what the run does.
class Pacer {
public:
    using Clock = std::chrono::steady_clock;

    /// From now on, `speed` simulated seconds pass in each real one. 0 is as fast as possible.
    void restart(Time simTime, double speed)
    {
        wallStart_ = Clock::now();
        simStart_ = simTime;
        speed_ = speed;
    }

    Clock::time_point wallTimeOf(Time simTime) const
    {
        return speed_ > 0 ? wallStart_ + fromSeconds(toSeconds(simTime - simStart_) / speed_) : wallStart_;
    }

private:
    Clock::time_point wallStart_;
    Time simStart_{};
    double speed_ = 0;
};

} // namespace simwright
