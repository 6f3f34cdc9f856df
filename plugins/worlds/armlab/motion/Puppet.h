#pragma once

#include "Move.h"

#include <armlab/scenery/Look.h>

namespace simwright::armlab {

/// One copy of the figure in the scene: its bodies and mounts, and how they move.
/// Postures and poses are those of the figure itself. Only the bodies are shifted to the copy's own place.
class Puppet {
public:
    Puppet(const Model& model, Posture posture, const Copy& copy, const Vec3& shift, WorldContext& context);

    /// A mount at each link, named `prefix` and the link's name.
    void addMounts(const QString& prefix, WorldContext& context);
    /// The mount "default", which looks out of the end of `link`.
    void addDefaultMount(LinkIndex link, WorldContext& context);

    /// At the end of the last tick.
    const Posture& posture() const { return posture_; }
    const std::vector<Pose>& poses() const { return poses_; }
    const Vec3& shift() const { return shift_; }

    /// Before the run, to start somewhere else.
    void place(Posture posture);
    /// With `eases` it speeds up from rest and slows to a stop.
    void start(Move move, Time from, Time duration, bool eases);
    void halt() { course_.reset(); }
    bool isUnderWay() const { return course_ && tickEnd_ < course_->from + course_->duration; }

    /// False if it stood still.
    bool advance(Time from, Time to);
    Motion motionOf(BodyId body, Time time) const;
    bool owns(BodyId body) const { return riders_.contains(body); }

private:
    struct Course {
        Move move;
        Time from;
        Time duration;
        bool eases;

        Posture at(Time time) const;
    };

    const LinkBody& carrierOf(LinkIndex link, WorldContext& context);
    const std::vector<Pose>& posesAt(Time time) const;

    const Model& model_;
    Vec3 shift_;
    Posture posture_;
    std::vector<Pose> poses_;
    bool hasBodies_ = false;
    /// The bodies, and the bare frames that carry mounts.
    QHash<BodyId, LinkBody> riders_;
    QHash<LinkIndex, LinkBody> carriers_;

    std::optional<Course> course_;
    Time tickEnd_{};
    /// By link: the mean velocities of the last tick, and their change since the tick before. Empty at rest.
    std::vector<Motion> rates_;
    double tickSeconds_ = 0;
    mutable std::optional<Time> sampledAt_;
    mutable std::vector<Pose> sampled_;
};

} // namespace simwright::armlab
