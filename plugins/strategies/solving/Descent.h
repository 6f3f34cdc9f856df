#pragma once

#include "strategies/solving/JointSpace.h"

namespace simwright::armlab {

/// How a descent stays away from things.
struct Berth {
    const Clearance* clearance = nullptr;
    /// The chain's root in the world, where gaps are given.
    Pose root;
    double metres = 0;
};

struct Descended {
    /// The squared error, plus the penalty for gaps that are too narrow.
    double cost = unlimited;
    /// On the target, and clear.
    bool isDone = false;
    qint64 iterations = 0;
};

/// Levenberg-Marquardt steps that only ever lower the cost, until the target is hit or nothing is gained.
/// So it stays in the configuration where it began, and ends at the nearest pose there.
Descended descend(Linkage& linkage, const JointSpace& space, JointValues& values, qint64 mostIterations,
                  const Berth& berth = {});

} // namespace simwright::armlab
