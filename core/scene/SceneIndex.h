#pragma once

#include "core/scene/BodyIndex.h"
#include "core/scene/BoundsTree.h"

namespace simwright {

/// Regions of space, each with a flag that goes up when a body there changes.
class Watches {
public:
    /// Lowers the flag.
    void watch(std::uint32_t key, const Bounds& bounds);
    bool isCalm(std::uint32_t key) const { return key < calm_.size() && calm_[key] != 0; }
    void disturb(const Bounds& bounds);

private:
    struct Region {
        Bounds bounds;
        /// In the tree. It only grows, so that a region that shrinks and comes back costs no update.
        Bounds listed;
    };

    BoundsTree tree_;
    std::vector<Region> regions_;
    std::vector<std::uint8_t> calm_;
};

/// The solid bodies at one instant, with the trees that find them. A tree is brought up to date only when a
/// query needs it.
class SceneIndex {
public:
    /// Rays have a tree for each, so that what moves does not rebuild what stands.
    enum class Pace { Static, Resting, Moving };
    using Solids = QVarLengthArray<const Solid*, 32>;

    void add(BodyId id, const Geometry& geometry, const Pose& pose, Pace pace);
    // These three pass over a body that was never added.
    void remove(BodyId id);
    void setPace(BodyId id, Pace pace);
    void move(BodyId id, const Motion& motion);

    std::optional<Hit> cast(const Ray& ray, BodyId ignored);
    /// The solids whose bounds overlap `bounds`, in no particular order.
    Solids solidsIn(const Bounds& bounds, BodyId ignored);
    Watches& watches() { return watches_; }

private:
    struct Member {
        Solid solid;
        Pace pace;
        Motion motion;
        bool awaitsPlacing = false;
    };
    struct RayTree {
        std::optional<BodyIndex> index;
        bool membersChanged = false;
        bool moved = false;
    };

    Member* find(BodyId id);
    RayTree& raysOf(Pace pace) { return rays_[static_cast<std::size_t>(pace)]; }
    BoundsTree& volumesOf(Pace pace) { return pace == Pace::Static ? staticVolumes_ : otherVolumes_; }
    void notePlace(Member& member);
    void rebuildRays(Pace pace);

    /// By id.
    std::vector<std::unique_ptr<Member>> members_;
    std::array<RayTree, 3> rays_;
    BoundsTree staticVolumes_;
    BoundsTree otherVolumes_;
    std::vector<BodyId> awaitingPlacing_;
    Watches watches_;
};

} // namespace simwright
