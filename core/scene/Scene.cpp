#include "core/scene/Scene.h"

#include "core/scene/SceneIndex.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace simwright {
namespace {

bool isSolid(const Body& body)
{
    const auto* mesh = std::get_if<Mesh>(&body.geometry);
    return mesh ? !(*mesh)->triangles.empty() : !std::holds_alternative<std::monostate>(body.geometry);
}

void checkBody(const Body& body)
{
    const auto refuse = [&](const char* cause) {
        throw std::invalid_argument("body '" + body.name.toStdString() + "' " + cause);
    };
    const auto* mesh = std::get_if<Mesh>(&body.geometry);
    if (mesh && !*mesh)
        refuse("has a null mesh");
    const auto isBroken = [&](const auto& corners) {
        return std::ranges::max(corners) >= (*mesh)->vertices.size();
    };
    if (mesh && std::ranges::any_of((*mesh)->triangles, isBroken))
        refuse("has a triangle with a vertex that its mesh lacks");
    if (body.mobility == Mobility::Free && (!isSolid(body) || !(body.massKg > 0)))
        refuse("is free, and needs a shape and a mass");
}

bool isFinite(const Vec3& vector)
{
    return std::isfinite(vector.dot(vector));
}

bool isUsable(const Beam& beam)
{
    return isFinite(beam.pose.position + beam.pose.forward()) && beam.maxRange >= 0 &&
           (beam.halfAngle > 0 || (beam.radius >= 0 && std::isfinite(beam.radius)));
}

template <class Found>
std::vector<Found> nearestFirst(std::vector<Found> found)
{
    std::ranges::sort(found, {}, [](const Found& each) { return std::pair(each.distance, each.body); });
    return found;
}

} // namespace

Scene::Scene(MotionSource driven) : driven_(std::move(driven)) {}

Scene::~Scene() = default;

BodyId Scene::add(Body body)
{
    checkBody(body);
    const auto id = static_cast<BodyId>(entries_.size());
    const Body& added = entries_.emplace_back(Entry{std::move(body)}).body;
    indexedAt_.reset();
    if (added.mobility != Mobility::Static)
        moving_.insert(id);
    if (index_)
        addToIndex(id);

    // Bullet gets no body until the first free one appears.
    const std::size_t firstNew = hasFreeBodies_ ? entries_.size() - 1 : 0;
    hasFreeBodies_ = hasFreeBodies_ || added.mobility == Mobility::Free;
    for (std::size_t i = firstNew; hasFreeBodies_ && i < entries_.size(); ++i) {
        if (!entries_[i].removed && isSolid(entries_[i].body))
            physics().add(static_cast<BodyId>(i), entries_[i].body, entries_[i].body.pose);
    }
    return id;
}

void Scene::remove(BodyId id)
{
    if (entry(id).removed)
        return;
    entries_[static_cast<std::size_t>(id)].removed = true;
    moving_.erase(id);
    if (index_)
        index_->remove(id);
    if (physics_)
        physics_->remove(id);
}

bool Scene::contains(BodyId id) const
{
    const auto index = static_cast<std::size_t>(id);
    return index < entries_.size() && !entries_[index].removed;
}

const Scene::Entry& Scene::entry(BodyId id) const
{
    if (static_cast<std::size_t>(id) >= entries_.size())
        throw std::invalid_argument("there is no body of this id");
    return entries_[static_cast<std::size_t>(id)];
}

const Body& Scene::body(BodyId id) const
{
    return entry(id).body;
}

Motion Scene::motion(BodyId id, Time time) const
{
    if (id == BodyId::None)
        return {};
    const Entry& found = entry(id);
    if (found.body.mobility == Mobility::Static || found.removed)
        return {found.body.pose};
    if (found.rest == Rest::Resting)
        return {found.restingPose};
    return found.body.mobility == Mobility::Driven ? driven_(id, time) : physics_->motion(id, time);
}

void Scene::setResting(BodyId id, bool isResting)
{
    if (!contains(id) || body(id).mobility != Mobility::Driven)
        throw std::invalid_argument("only a driven body can rest");
    Rest& rest = entries_[static_cast<std::size_t>(id)].rest;
    if (isResting && rest == Rest::Awake) {
        rest = Rest::Settling;
        settling_.push_back(id);
    } else if (!isResting && std::exchange(rest, Rest::Awake) == Rest::Resting) {
        moving_.insert(id);
        indexedAt_.reset();
        if (index_)
            index_->setPace(id, SceneIndex::Pace::Moving);
    }
}

bool Scene::isResting(BodyId id) const
{
    return entry(id).rest == Rest::Resting;
}

void Scene::settle(Time time)
{
    for (const BodyId id : std::exchange(settling_, {})) {
        Entry& settled = entries_[static_cast<std::size_t>(id)];
        if (settled.removed || settled.rest != Rest::Settling)
            continue;
        settled.restingPose = driven_(id, time).pose;
        settled.rest = Rest::Resting;
        moving_.erase(id);
        if (index_) {
            index_->move(id, {settled.restingPose});
            index_->setPace(id, SceneIndex::Pace::Resting);
        }
    }
}

void Scene::applyImpulse(BodyId id, const Vec3& impulse)
{
    if (!contains(id) || body(id).mobility != Mobility::Free)
        throw std::invalid_argument("only a free body takes an impulse");
    physics_->applyImpulse(id, impulse);
}

void Scene::advance(Time from, Time to)
{
    settle(to);
    if (hasFreeBodies_)
        physics_->advance(from, to, [this](BodyId id, Time time) { return motion(id, time); });
}

Physics& Scene::physics()
{
    if (!physics_)
        physics_ = std::make_unique<Physics>();
    return *physics_;
}

SceneIndex& Scene::indexAt(Time time)
{
    if (indexedAt_ != time)
        updateIndex(time);
    return *index_;
}

void Scene::addToIndex(BodyId id)
{
    using enum SceneIndex::Pace;
    const Entry& added = entry(id);
    if (added.removed || !isSolid(added.body))
        return;
    if (added.rest == Rest::Resting)
        index_->add(id, added.body.geometry, added.restingPose, Resting);
    else
        index_->add(id, added.body.geometry, added.body.pose,
                    added.body.mobility == Mobility::Static ? Static : Moving);
}

void Scene::updateIndex(Time time)
{
    if (!index_) {
        index_ = std::make_unique<SceneIndex>();
        for (std::size_t i = 0; i < entries_.size(); ++i)
            addToIndex(static_cast<BodyId>(i));
    }
    for (const BodyId id : moving_) {
        if (isSolid(body(id)))
            index_->move(id, motion(id, time));
    }
    indexedAt_ = time;
}

void Scene::watch(std::uint32_t key, const Beam& beam, Time time)
{
    if (isUsable(beam))
        indexAt(time).watches().watch(key, BeamSearch(beam).boundsAt(beam.pose));
}

bool Scene::isCalm(std::uint32_t key, Time time)
{
    return indexAt(time).watches().isCalm(key);
}

std::optional<Hit> Scene::View::cast(const Ray& ray) const
{
    // Embree's behaviour is undefined for a ray that is not finite.
    if (!isFinite(ray.origin + ray.direction) || !(ray.maxRange >= 0))
        return std::nullopt;
    return scene_->indexAt(time_).cast(ray, ignored_);
}

std::optional<Hit> Scene::View::nearestIn(const Beam& beam) const
{
    if (!isUsable(beam))
        return std::nullopt;
    BeamSearch search(beam);
    // The order is that of the bodies' own places, so that one outside the beam cannot sway a tie.
    SceneIndex::Solids solids = scene_->indexAt(time_).solidsIn(search.boundsAt(beam.pose), ignored_);
    const auto least = [&](const Solid* solid) { return search.leastDistance(solid->bounds()); };
    std::ranges::sort(solids, {}, [&](const Solid* solid) { return std::pair(least(solid), solid->id()); });
    // The axis comes first: it wins a tie, and its hit spares most of the triangles.
    for (const Solid* solid : solids) {
        if (search.mayReach(solid->bounds()))
            solid->searchAxis(search);
    }
    for (const Solid* solid : solids)
        solid->searchSurface(search);
    return search.nearest();
}

std::vector<Hit> Scene::View::allIn(const Beam& beam) const
{
    std::vector<Hit> hits;
    if (!isUsable(beam))
        return hits;
    const BeamSearch fresh(beam);
    for (const Solid* solid : scene_->indexAt(time_).solidsIn(fresh.boundsAt(beam.pose), ignored_)) {
        BeamSearch search = fresh;
        solid->searchAxis(search);
        solid->searchSurface(search);
        if (search.nearest())
            hits.push_back(*search.nearest());
    }
    return nearestFirst(std::move(hits));
}

std::vector<Contact> Scene::View::near(const Geometry& volume, const Pose& pose, double margin) const
{
    Bounds bounds = boundsOf(volume).at(pose);
    if (bounds.isEmpty())
        bounds.add(pose.position);
    std::vector<Contact> contacts;
    if (!isFinite(bounds.centre()) || std::isnan(margin))
        return contacts;
    // The slack keeps a body that just touches.
    const Vec3 reach = Vec3{1, 1, 1} * (std::max(0.0, margin) + 1e-3);
    const SceneIndex::Solids solids =
        scene_->indexAt(time_).solidsIn({bounds.low - reach, bounds.high + reach}, ignored_);
    contacts.reserve(solids.size());
    const auto* sphere = std::get_if<Sphere>(&volume);
    const bool isRound = sphere || std::holds_alternative<std::monostate>(volume);
    const double radius = sphere ? sphere->radius : 0;
    for (const Solid* solid : solids) {
        const std::optional<Contact> contact =
            isRound ? solid->nearestTo(pose.position, radius + margin)
                    : scene_->physics().contact(volume, pose, solid->id(), body(solid->id()).geometry,
                                                solid->pose(), margin);
        if (contact)
            contacts.emplace_back(*contact).distance -= radius;
    }
    return nearestFirst(std::move(contacts));
}

std::vector<Contact> Scene::View::near(BodyId id, double margin) const
{
    return View(*scene_, time_, id).near(body(id).geometry, motion(id).pose, margin);
}

} // namespace simwright
