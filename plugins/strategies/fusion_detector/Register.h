#pragma once

#include "LaneTracker.h"

namespace simwright::cardeck::fusion {

/// Gives each vehicle one track number, however many lanes see it.
class Register {
public:
    /// `trackers` starts with one for each lane, in the site's order. All three outlive it.
    Register(const Site& site, std::vector<LaneTracker>& trackers, const Tuning& tuning);

    /// For LaneTracker::update.
    double transitTime(LaneId lane, Phase phase) const;
    /// Numbers the vehicles that have newly appeared in a lane.
    void enter(double now, Phase phase);

private:
    struct Transit {
        double loading = 0;
        double unloading = 0;
    };

    LaneTracker& trackerOf(LaneId lane) const { return trackers_[static_cast<std::size_t>(lane)]; }
    Target* twinOf(double now, const Target& newcomer, LaneId lane) const;
    Target* forerunnerOf(LaneId lane, Phase phase) const;

    const Site& site_;
    std::vector<LaneTracker>& trackers_;
    const Tuning& tuning_;
    List<LaneId, Transit> transits_;
    std::vector<LaneId> lanes_;
    int lastNumber_ = 0;
};

} // namespace simwright::cardeck::fusion
