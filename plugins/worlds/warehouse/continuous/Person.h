#pragma once

#include "warehouse/continuous/Chassis.h"

#include <simwright/World.h>
#include <simwright/warehouse/Grid.h>

#include <deque>

namespace simwright::warehouse {

struct Person {
    /// How the last tick began, and its even changes.
    struct Stride {
        Time start{};
        Vec3 position;
        Vec3 velocity;
        Vec3 acceleration;
        double yaw = 0;
        double turnRate = 0;
    };

    QString name;
    Random random;
    double walkingSpeed = 0;
    double meanPause = 0;
    /// How long they keep a robot waiting.
    Time patience{};
    /// Until then nothing but a push moves them.
    Time rootedUntil{};

    // At the end of the last tick.
    Vec3 position;
    Vec3 velocity;
    double yaw = 0;
    Stride stride;

    std::deque<CellId> way;
    Time pausesUntil{};
    /// The way that they turn to while they stand.
    double restingYaw = 0;
    /// Robots have left them only a few cells, so they wait for a way out rather than work.
    bool isShutIn = false;
    Time heldUpFor{};
    Time inTheWayFor{};

    Motion motionAt(Time time) const;
};

/// Someone in a work coat and a helmet with a peak, facing +X, with the origin on the floor. Up to the hips
/// it is a column of this radius.
Mesh personMesh(double radius);
/// Without a name, a shape or a place.
Body personBody();

} // namespace simwright::warehouse
