#pragma once

#include "cardeck/traffic/Traffic.h"

#include <simwright/World.h>

namespace simwright::cardeck {

/// The host's bodies for the vehicles, people and ramps, which move evenly through each step.
class Figures {
public:
    Figures(WorldContext& context, const Site& site, const Traffic& traffic, const SignalBoard& board);

    /// Adds the bodies of the vehicles that have come in, where they are now.
    void addNew(std::span<const VehicleId> changed);
    /// Call it after each step of the traffic.
    void follow(std::span<const VehicleId> changed, Time start, Time length);
    /// Makes the bodies of these vehicles anew, so that they do not slide to where they have been put.
    void replace(std::span<const VehicleId> vehicles);

    Motion motionOf(BodyId body, Time time) const;

private:
    struct Move {
        Pose from;
        Pose to;
        Vec3 velocity;
        Vec3 acceleration;
        bool isResting = false;
        Time lastStep = Time::min();
    };

    BodyId add(Body body, const Pose& pose);
    void moveTo(BodyId body, const Pose& pose);
    void remove(VehicleId vehicle);
    Pose rampPose(LaneId ramp) const;

    WorldContext& context_;
    const Site& site_;
    const Traffic& traffic_;
    const SignalBoard& board_;
    List<VehicleId, std::vector<BodyId>> vehicles_;
    std::vector<BodyId> people_;
    std::vector<std::pair<LaneId, BodyId>> ramps_;
    List<BodyId, Move> moves_;
    std::vector<BodyId> awake_;
    Time start_{};
    Time length_ = cycle;
};

} // namespace simwright::cardeck
