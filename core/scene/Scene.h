#pragma once

#include "core/scene/Physics.h"

#include <deque>

namespace simwright {

class Solid;

/// The bodies of one run. Poses are asked for, and trees built, only when a query needs them.
class Scene {
public:
    /// `driven` gives the motion of the bodies that the world moves.
    explicit Scene(MotionSource driven);
    ~Scene();

    BodyId add(Body body);
    void remove(BodyId id);
    bool contains(BodyId id) const;
    /// Also for a body that has been removed.
    const Body& body(BodyId id) const;
    Motion motion(BodyId id, Time time) const;
    /// The bodies that are not static, in order of id.
    const std::vector<BodyId>& moving() const { return moving_; }

    void applyImpulse(BodyId id, const Vec3& impulse);
    /// Moves the free bodies. Call it after each step of the world.
    void advance(Time from, Time to);
    /// Call it when driven bodies may have moved with no time passing.
    void forgetPoses() { indexedAt_.reset(); }

    /// The scene at one instant of the last step, without one body.
    class View final : public SceneQuery {
    public:
        View(Scene& scene, Time time, BodyId ignored = BodyId::None)
            : scene_(&scene), time_(time), ignored_(ignored)
        {
        }

        std::optional<Hit> cast(const Ray& ray) const override;
        std::optional<Hit> nearestIn(const Beam& beam) const override;
        std::vector<Hit> allIn(const Beam& beam) const override;
        std::vector<Contact> near(const Geometry& volume, const Pose& pose, double margin) const override;
        std::vector<Contact> near(BodyId body, double margin) const override;
        const Body& body(BodyId id) const override { return scene_->body(id); }
        Motion motion(BodyId id) const override { return scene_->motion(id, time_); }

    private:
        std::vector<const Solid*> solidsNear(const Vec3& centre, double radius) const;
        std::vector<const Solid*> solidsNear(const Beam& beam) const;

        Scene* scene_;
        Time time_;
        BodyId ignored_;
    };

private:
    struct Entry {
        Body body;
        bool removed = false;
    };
    struct Indices;

    Physics& physics();
    Indices& indicesAt(Time time);
    void updateIndices(Time time);

    MotionSource driven_;
    std::deque<Entry> entries_;
    std::vector<BodyId> moving_;
    std::unique_ptr<Physics> physics_;
    bool hasFreeBodies_ = false;
    std::unique_ptr<Indices> indices_;
    bool staticChanged_ = true;
    bool movingChanged_ = true;
    std::optional<Time> indexedAt_;
};

} // namespace simwright
