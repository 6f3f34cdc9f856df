#include "core/scene/SceneIndex.h"

#include <utility>

namespace simwright {
namespace {

std::uint32_t keyOf(BodyId id)
{
    return static_cast<std::uint32_t>(id);
}

bool isSame(const Motion& a, const Motion& b)
{
    return a.pose == b.pose && a.velocity == b.velocity && a.angularVelocity == b.angularVelocity &&
           a.acceleration == b.acceleration && a.angularAcceleration == b.angularAcceleration;
}

} // namespace

void Watches::watch(std::uint32_t key, const Bounds& bounds)
{
    if (key >= regions_.size()) {
        regions_.resize(key + 1);
        calm_.resize(key + 1);
    }
    Region& region = regions_[key];
    const Bounds before = region.listed;
    region.bounds = bounds;
    region.listed.add(bounds);
    if (region.listed.low != before.low || region.listed.high != before.high)
        tree_.place(key, region.listed);
    calm_[key] = 1;
}

void Watches::disturb(const Bounds& bounds)
{
    BoundsTree::Keys keys;
    tree_.collect(bounds, keys);
    for (const std::uint32_t key : keys) {
        if (overlap(regions_[key].bounds, bounds))
            calm_[key] = 0;
    }
}

SceneIndex::Member* SceneIndex::find(BodyId id)
{
    return keyOf(id) < members_.size() ? members_[keyOf(id)].get() : nullptr;
}

void SceneIndex::notePlace(Member& member)
{
    raysOf(member.pace).moved = true;
    if (!std::exchange(member.awaitsPlacing, true))
        awaitingPlacing_.push_back(member.solid.id());
}

void SceneIndex::add(BodyId id, const Geometry& geometry, const Pose& pose, Pace pace)
{
    members_.resize(std::max<std::size_t>(members_.size(), keyOf(id) + 1));
    members_[keyOf(id)] = std::make_unique<Member>(Member{Solid(id, geometry, pose), pace, {pose}});
    Member& member = *members_[keyOf(id)];
    raysOf(pace).membersChanged = true;
    notePlace(member);
    watches_.disturb(member.solid.bounds());
}

void SceneIndex::remove(BodyId id)
{
    const Member* member = find(id);
    if (!member)
        return;
    raysOf(member->pace).membersChanged = true;
    volumesOf(member->pace).remove(keyOf(id));
    watches_.disturb(member->solid.bounds());
    members_[keyOf(id)].reset();
}

void SceneIndex::setPace(BodyId id, Pace pace)
{
    if (Member* member = find(id); member && member->pace != pace)
        raysOf(std::exchange(member->pace, pace)).membersChanged = raysOf(pace).membersChanged = true;
}

void SceneIndex::move(BodyId id, const Motion& motion)
{
    // A change of speed counts too: a sensor may read it.
    Member* member = find(id);
    if (!member || isSame(std::exchange(member->motion, motion), motion))
        return;
    Bounds swept = member->solid.bounds();
    if (motion.pose != member->solid.pose()) {
        member->solid.moveTo(motion.pose);
        swept.add(member->solid.bounds());
        notePlace(*member);
    }
    watches_.disturb(swept);
}

void SceneIndex::rebuildRays(Pace pace)
{
    RayTree& tree = raysOf(pace);
    if (!tree.index)
        tree.index.emplace(pace != Pace::Static);
    if (std::exchange(tree.membersChanged, false)) {
        tree.index->solids().clear();
        for (const std::unique_ptr<Member>& member : members_) {
            if (member && member->pace == pace)
                tree.index->solids().push_back(&member->solid);
        }
    }
    tree.index->rebuild();
    tree.moved = false;
}

std::optional<Hit> SceneIndex::cast(const Ray& ray, BodyId ignored)
{
    std::optional<Hit> nearest;
    for (const Pace pace : {Pace::Moving, Pace::Resting, Pace::Static}) {
        const RayTree& tree = raysOf(pace);
        if (tree.membersChanged || tree.moved)
            rebuildRays(pace);
        if (tree.index)
            tree.index->cast(ray, ignored, nearest);
    }
    return nearest;
}

SceneIndex::Solids SceneIndex::solidsIn(const Bounds& bounds, BodyId ignored)
{
    for (const BodyId id : awaitingPlacing_) {
        if (Member* member = find(id)) {
            volumesOf(member->pace).place(keyOf(id), member->solid.bounds());
            member->awaitsPlacing = false;
        }
    }
    awaitingPlacing_.clear();

    BoundsTree::Keys keys;
    staticVolumes_.collect(bounds, keys);
    otherVolumes_.collect(bounds, keys);
    Solids solids;
    for (const std::uint32_t key : keys) {
        if (key != keyOf(ignored))
            solids.append(&members_[key]->solid);
    }
    return solids;
}

} // namespace simwright
