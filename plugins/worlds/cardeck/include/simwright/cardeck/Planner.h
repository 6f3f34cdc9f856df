#pragma once

#include <simwright/Strategy.h>
#include <simwright/cardeck/Site.h>

namespace simwright::cardeck {

struct Placement {
    VehicleId vehicle{};
    LaneId lane{};
};

/// In the order of loading. A lane fills from its far end. A vehicle that is not listed stays ashore.
using CargoPlan = std::vector<Placement>;

/// Decides where each vehicle goes. The world uses the scenario's first planner.
///
/// It is called before the first tick, and again if the loading end changes. It sees the drawings and the
/// check-in list, and nothing of the drivers. The world rejects a plan that lists a vehicle twice, puts it
/// in a lane that is too low, too narrow, not for its class or not for parking, or overfills a lane.
class Planner : public Strategy {
public:
    static QString contract() { return QStringLiteral("cardeck.planner/1"); }

    virtual CargoPlan plan(const Site& site, const CheckInList& vehicles) = 0;
};

} // namespace simwright::cardeck
