#pragma once

#include "Reserve.h"

#include <simwright/cardeck/Planner.h>

namespace simwright::cardeck {

struct Goals {
    double maxHeelDeg = 0;
    /// What a change of lane, and one of a ramp, is reckoned to cost.
    double laneChangeSeconds = 0;
    double rampChangeSeconds = 0;
    /// Left free in each lane.
    double marginMetres = 0;
};

struct LeftAshore {
    VehicleId vehicle{};
    QString cause;
};

/// One complete plan, with what it takes to compare it with another.
struct Draft {
    CargoPlan plan;
    std::vector<LeftAshore> ashore;
    double metresAshore = 0;
    /// An estimate.
    double seconds = 0;
    double finalHeelDeg = 0;
};

/// Loads the ship on paper, one run of vehicles to one lane at a time. `random` sways the choice of runs.
Draft makeDraft(const Site& site, const CheckInList& vehicles, const Access& access, const Reserve& reserve,
                const Goals& goals, Random& random);

} // namespace simwright::cardeck
