#pragma once

#include <simwright/Scene.h>
#include <simwright/Time.h>

#include <functional>

namespace simwright {

using MotionSource = std::function<Motion(BodyId, Time)>;

/// Rigid bodies and contact distances, by Bullet.
class Physics {
public:
    Physics();
    ~Physics();

    /// Makes a body take part in `advance`. A free mesh collides as its convex hull.
    void add(BodyId id, const Body& body, const Pose& pose);
    void remove(BodyId id);
    void applyImpulse(BodyId id, const Vec3& impulse);

    void advance(Time from, Time to, const MotionSource& driven);
    /// A free body's motion at an instant of the last advance.
    Motion motion(BodyId id, Time time) const;

    /// The nearest points of `probe` and a body, if they are within `margin`. A probe mesh counts as its
    /// hull.
    std::optional<Contact> contact(const Geometry& probe, const Pose& probePose, BodyId id,
                                   const Geometry& geometry, const Pose& pose, double margin);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace simwright
