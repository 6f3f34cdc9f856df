#pragma once

#include "Row.h"

namespace simwright::cardeck::fusion {

/// Something in a lane: a vehicle, a person, or noise that has not been ruled out yet.
struct Target {
    explicit Target(const Tuning& tuning) : trail(tuning) {}

    Trail trail;
    bool isVehicle = false;
    /// Of its track. 0 until it is known to be a vehicle that no other track stands for.
    int number = 0;
    /// Its track goes on in another lane.
    bool isHandedOver = false;
    bool isGone = false;
    /// It first showed after posts that should have seen it.
    bool cameFromTheSide = false;
    bool isStanding = false;
    /// Nothing about it changes until there is news.
    bool isResting = false;
    /// When a post last saw one of its ends go by, or its height change.
    double stirredAt = 0;
    /// Where its front is believed to be.
    double front = 0;

    bool isCounted() const { return number > 0 && !isHandedOver && !isGone; }
    void stir(double now)
    {
        stirredAt = now;
        isStanding = isResting = false;
    }

    /// Whether it should have reached `along` well before `time`.
    bool isOverdue(double along, double time) const
    {
        const Contact& last = trail.front();
        return time - last.sighting.begin > 1 + 2 * (along - last.along()) / trail.speed().value_or(1.5);
    }
};

/// Where the farthest post is that has seen it.
inline double frontOf(const Target& target)
{
    return target.trail.front().along();
}

} // namespace simwright::cardeck::fusion
