#pragma once

#include "cardeck/traffic/SignalBoard.h"
#include "cardeck/watch/Watch.h"

#include <simwright/cardeck/Controller.h>

namespace simwright::cardeck {

/// The ship's own system: it has the plan made, and lets the readings and the controllers set the signals.
class Bridge {
public:
    /// All that it is given outlives it.
    Bridge(WorldContext& context, const Site& site, const CheckInList& vehicles, const Watch& watch);

    /// Call it once the watch has started, and again when the site has changed.
    void start();
    void control(const Situation& situation, SignalBoard& board);
    void finish();

    bool hasPlanner() const { return !planners_.empty(); }
    const CargoPlan& plan() const { return plan_; }

private:
    void check(const Bound<Planner>& planner) const;
    void pairLedsWithPosts();

    const Site& site_;
    const CheckInList& vehicles_;
    const Watch& watch_;
    std::vector<Bound<Planner>> planners_;
    std::vector<Bound<Controller>> controllers_;
    CargoPlan plan_;
    Voyage voyage_;
    List<LedId, std::vector<PostId>> postsBeside_;
    List<PostId, bool> standing_;
};

} // namespace simwright::cardeck
