#pragma once

#include "core/scene/Physics.h"

#include <deque>
#include <set>

namespace simwright {

class SceneIndex;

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

    /// A driven body that rests is not asked for its motion. It comes to rest at the next `settle`.
    void setResting(BodyId id, bool isResting);
    bool isResting(BodyId id) const;
    /// Takes the poses of the bodies that were told to rest.
    void settle(Time time);

    void applyImpulse(BodyId id, const Vec3& impulse);
    /// Settles, and moves the free bodies. Call it after each step of the world.
    void advance(Time from, Time to);
    /// Call it when driven bodies may have moved with no time passing.
    void forgetPoses() { indexedAt_.reset(); }

    /// Starts to watch a beam from an instant of the last step. `key` is a small number of the caller's.
    void watch(std::uint32_t key, const Beam& beam, Time time);
    /// True only if nothing has moved, appeared or vanished in the beam since it was last watched.
    bool isCalm(std::uint32_t key, Time time);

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
        Scene* scene_;
        Time time_;
        BodyId ignored_;
    };

private:
    enum class Rest { Awake, Settling, Resting };
    struct Entry {
        Body body;
        bool removed = false;
        Rest rest = Rest::Awake;
        Pose restingPose;
    };

    const Entry& entry(BodyId id) const;
    Physics& physics();
    SceneIndex& indexAt(Time time);
    void updateIndex(Time time);
    void addToIndex(BodyId id);

    MotionSource driven_;
    std::deque<Entry> entries_;
    /// The bodies that are neither static nor resting.
    std::set<BodyId> moving_;
    std::vector<BodyId> settling_;
    std::unique_ptr<Physics> physics_;
    bool hasFreeBodies_ = false;
    std::unique_ptr<SceneIndex> index_;
    std::optional<Time> indexedAt_;
};

} // namespace simwright
