#pragma once

#include "Association.h"

namespace simwright::cardeck::fusion {

/// Follows the targets under one row of posts.
class LaneTracker {
public:
    /// `lane` is empty for a post over no lane. `site` and `tuning` outlive it.
    LaneTracker(const Site& site, std::optional<LaneId> lane, Row row, const Tuning& tuning);

    void hear(double now, const Station& station, Gauge::News news);
    /// `transitTime` is how long a vehicle that drove off the lane's end stays counted, waiting for the next
    /// lane to see it.
    void update(double now, Phase phase, double transitTime);
    /// Call it once the vehicles have their numbers.
    void report(double now, Picture& picture, std::vector<Finding>& found);

    /// The foremost counted vehicle with no post left to pass. Null if there is none.
    Target* nextOut();

    std::optional<LaneId> lane() const { return lane_; }
    const Row& row() const { return row_; }
    Targets& targets() { return targets_; }

private:
    void takeSighting(double now, const Station& station, bool isGlimpse);
    void advanceFront(Target& target, const Station& station);
    void forgetPost(double now, const Station& station);
    void dropLeftBehind(double now, Target& target) const;
    void judgeStanding(double now, Target& target) const;
    void judgeKind(Target& target) const;
    void judgeUnseen(double now, Target& target, double transitTime);
    bool isParking() const;
    void place(double now, Target& target, double limit) const;
    bool hasVanished(double now, const Target& target, const Station& barrier) const;
    bool hasDrivenOff(double now, const Target& target, double transitTime) const;

    const Site& site_;
    std::optional<LaneId> lane_;
    Row row_;
    const Tuning& tuning_;
    Targets targets_;
    Phase phase_ = Phase::Loading;
    double newsAt_ = never;
    /// A vehicle has left since the unloading began.
    bool isEmptying_ = false;
};

} // namespace simwright::cardeck::fusion
