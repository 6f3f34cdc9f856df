#pragma once

#include "cardeck/site/Journey.h"
#include "cardeck/site/Layout.h"
#include "cardeck/site/VehicleState.h"

#include <simwright/World.h>

namespace simwright::cardeck {

/// The sensing side of the world: hands the readings to the detectors, and scores what they find.
class Watch {
public:
    /// World settings and object types of its own.
    static Schema properties();
    static std::vector<ItemType> objectTypes();

    /// `site` outlives it. Quick, since the editor makes one after each edit.
    Watch(const Settings& world, const Site& site, WorldContext& context);
    ~Watch();

    /// Call it at the first tick, when the sensors exist, and again after the site has changed.
    void start();
    /// The vehicles that come from a log, not from the scenario's own list. Call it after the first `start`.
    std::vector<Journey> loggedTraffic();
    /// Call it every `cycle`.
    void update(Time now, Phase phase, const Truth& truth);
    void finish(const Truth& truth);

    const Posts& posts() const;
    SensorId sensorOf(PostId post) const;
    const List<PostId, double>& ranges() const;
    const Picture& picture() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace simwright::cardeck
