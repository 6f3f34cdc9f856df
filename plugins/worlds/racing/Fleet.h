#pragma once

#include "racing/harness/CarPath.h"
#include "racing/harness/RaceControl.h"
#include "racing/scenery/Scenery.h"

namespace simwright::racing {

/// The cars as bodies with mounts. Those that are not racing stand behind the barrier.
class Fleet {
public:
    Fleet(const Programme& programme, Scenery& scenery);

    /// Comes in the first tick of a heat.
    void lineUp(const RaceControl& control);
    /// Comes in each later tick.
    void follow(const RaceControl& control);
    const CarPath& pathOf(BodyId body) const { return paths_[carOf_.at(static_cast<std::size_t>(body))]; }

private:
    /// By car.
    std::vector<CarPath> paths_;
    /// By body.
    std::vector<int> carOf_;
    /// In grid order.
    std::vector<char> isParked_;
};

} // namespace simwright::racing
