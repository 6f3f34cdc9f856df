#pragma once

#include "Roads.h"
#include "Tolls.h"

#include <simwright/warehouse/Planner.h>

namespace simwright::warehouse::traffic {

/// What the recent traffic says that each move costs.
class Congestion {
public:
    explicit Congestion(const Roads& roads);

    /// Call it once a step.
    void observe(std::span<const Traveller> robots);
    /// Adds a toll for oncoming robots and one for standing robots, and then lets what it has seen fade.
    void charge(Tolls& tolls, double weight);

private:
    struct Counts {
        std::array<float, 4> exits{};
        float stands = 0;
    };

    const Roads& roads_;
    std::vector<Counts> counts_;
    std::vector<CellId> lastCells_;
    float steps_;
    float newSteps_ = 0;
};

} // namespace simwright::warehouse::traffic
