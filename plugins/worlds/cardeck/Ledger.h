#pragma once

#include "cardeck/traffic/Traffic.h"

#include <simwright/World.h>

namespace simwright::cardeck {

/// The true course of the loading, as channels, events, tables and metrics.
class Ledger {
public:
    Ledger(WorldContext& context, const Site& site, const Traffic& traffic);

    /// `plan` is null without a planner.
    void setPlan(const CargoPlan* plan);
    /// Takes in a step that ended at `now`.
    void note(const News& news, Time now);
    void publish(Time now);
    void finish();

    double heelDeg() const { return heelDeg_; }
    /// Every vehicle that is to come on board has come, and is parked or gone.
    bool isLoaded() const;
    /// No vehicle is on board or under way.
    bool isEmpty() const { return counts_.onBoard + counts_.underWay == 0; }
    /// A vehicle has left its queue at some time.
    bool hasBegun() const { return counts_.registered > counts_.waiting; }

private:
    struct Counts {
        int registered = 0;
        int waiting = 0;
        int underWay = 0;
        int onBoard = 0;
        int parked = 0;
        /// Those in a queue that are meant to come on board.
        int due = 0;
    };
    struct Entry {
        std::optional<LaneId> planned;
        std::optional<Time> boarded;
        std::optional<Time> parked;
        std::optional<Time> left;
        /// Where it last parked while loading. The lane is empty outside any.
        std::optional<LaneId> lane;
        Vec3 position;
    };

    void count();
    void report(const Incident& incident, Time now);
    void noteParking(VehicleId id, Time now);
    bool isMisplaced(VehicleId id) const;
    void writeVehicles();

    WorldContext& context_;
    const Site& site_;
    const Traffic& traffic_;
    bool hasPlan_ = false;
    List<VehicleId, Entry> entries_;
    Counts counts_;
    double heelDeg_ = 0;
    double maxHeelDeg_ = 0;
    int mostOnBoard_ = 0;
    int collisions_ = 0;
    int stuck_ = 0;
    std::array<ChannelId, 4> countChannels_{};
    std::optional<ChannelId> heelChannel_;
    std::optional<TableId> planTable_;
};

} // namespace simwright::cardeck
