#include "core/scene/Scene.h"

#include "core/scene/BodyIndex.h"

#include <algorithm>
#include <stdexcept>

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

template <class Found>
std::vector<Found> nearestFirst(std::vector<Found> found)
{
    std::ranges::sort(found, {}, [](const Found& each) { return std::pair(each.distance, each.body); });
    return found;
}

} // namespace

struct Scene::Indices {
    BodyIndex still{false};
    BodyIndex moving{true};
};

Scene::Scene(MotionSource driven) : driven_(std::move(driven)) {}

Scene::~Scene() = default;

BodyId Scene::add(Body body)
{
    checkBody(body);
    const auto id = static_cast<BodyId>(entries_.size());
    const Body& added = entries_.emplace_back(Entry{std::move(body)}).body;
    (added.mobility == Mobility::Static ? staticChanged_ : movingChanged_) = true;
    indexedAt_.reset();
    if (added.mobility != Mobility::Static)
        moving_.push_back(id);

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
    (body(id).mobility == Mobility::Static ? staticChanged_ : movingChanged_) = true;
    indexedAt_.reset();
    entries_[static_cast<std::size_t>(id)].removed = true;
    std::erase(moving_, id);
    if (physics_)
        physics_->remove(id);
}

bool Scene::contains(BodyId id) const
{
    const auto index = static_cast<std::size_t>(id);
    return index < entries_.size() && !entries_[index].removed;
}

const Body& Scene::body(BodyId id) const
{
    if (static_cast<std::size_t>(id) >= entries_.size())
        throw std::invalid_argument("there is no body of this id");
    return entries_[static_cast<std::size_t>(id)].body;
}

Motion Scene::motion(BodyId id, Time time) const
{
    if (id == BodyId::None)
        return {};
    const Body& found = body(id);
    if (found.mobility == Mobility::Static || !contains(id))
        return {found.pose};
    return found.mobility == Mobility::Driven ? driven_(id, time) : physics_->motion(id, time);
}

void Scene::applyImpulse(BodyId id, const Vec3& impulse)
{
    if (!contains(id) || body(id).mobility != Mobility::Free)
        throw std::invalid_argument("only a free body takes an impulse");
    physics_->applyImpulse(id, impulse);
}

void Scene::advance(Time from, Time to)
{
    if (hasFreeBodies_)
        physics_->advance(from, to, driven_);
}

Physics& Scene::physics()
{
    if (!physics_)
        physics_ = std::make_unique<Physics>();
    return *physics_;
}

Scene::Indices& Scene::indicesAt(Time time)
{
    if (indexedAt_ != time)
        updateIndices(time);
    return *indices_;
}

void Scene::updateIndices(Time time)
{
    if (!indices_)
        indices_ = std::make_unique<Indices>();
    if (std::exchange(staticChanged_, false)) {
        std::vector<Solid> solids;
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            const auto& [each, removed] = entries_[i];
            if (!removed && each.mobility == Mobility::Static && isSolid(each))
                solids.emplace_back(static_cast<BodyId>(i), each);
        }
        indices_->still.solids() = std::move(solids);
        indices_->still.rebuild();
    }

    bool moved = std::exchange(movingChanged_, false);
    if (moved) {
        std::vector<Solid> solids;
        for (const BodyId id : moving_) {
            if (isSolid(body(id)))
                solids.emplace_back(id, body(id));
        }
        indices_->moving.solids() = std::move(solids);
    }
    for (Solid& solid : indices_->moving.solids()) {
        const Pose pose = motion(solid.id(), time).pose;
        moved = moved || pose != solid.pose();
        solid.moveTo(pose);
    }
    if (moved)
        indices_->moving.rebuild();
    indexedAt_ = time;
}

std::optional<Hit> Scene::View::cast(const Ray& ray) const
{
    std::optional<Hit> nearest;
    // Embree's behaviour is undefined for a ray that is not finite.
    if (!isFinite(ray.origin + ray.direction) || !(ray.maxRange >= 0))
        return nearest;
    const Indices& indices = scene_->indicesAt(time_);
    indices.moving.cast(ray, ignored_, nearest);
    indices.still.cast(ray, ignored_, nearest);
    return nearest;
}

std::vector<const Solid*> Scene::View::solidsNear(const Vec3& centre, double radius) const
{
    std::vector<const Solid*> solids;
    if (!isFinite(centre) || !(radius >= 0))
        return solids;
    const Indices& indices = scene_->indicesAt(time_);
    indices.still.collectNear(centre, radius, solids);
    indices.moving.collectNear(centre, radius, solids);
    std::erase_if(solids, [this](const Solid* solid) { return solid->id() == ignored_; });
    std::ranges::sort(solids, {}, &Solid::id);
    return solids;
}

std::vector<const Solid*> Scene::View::solidsNear(const Beam& beam) const
{
    if (beam.halfAngle > 0)
        return solidsNear(beam.pose.position, beam.maxRange);
    return solidsNear(beam.pose * Vec3{beam.maxRange / 2, 0, 0},
                      std::hypot(beam.maxRange / 2, beam.radius * 1.005));
}

std::optional<Hit> Scene::View::nearestIn(const Beam& beam) const
{
    BeamSearch search(beam);
    Beam shortened = beam;
    if (const auto axial = cast({beam.pose.position, beam.pose.forward(), beam.maxRange})) {
        search.offer(*axial);
        shortened.maxRange = axial->distance;
    }
    for (const Solid* solid : solidsNear(shortened))
        solid->search(search);
    return search.nearest();
}

std::vector<Hit> Scene::View::allIn(const Beam& beam) const
{
    std::vector<Hit> hits;
    for (const Solid* solid : solidsNear(beam)) {
        BeamSearch search(beam);
        solid->search(search);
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
    for (const Solid* solid : solidsNear(bounds.centre(), bounds.size().length() / 2 + margin)) {
        const Geometry& geometry = body(solid->id()).geometry;
        if (const auto contact =
                scene_->physics().contact(volume, pose, solid->id(), geometry, solid->pose(), margin))
            contacts.push_back(*contact);
    }
    return nearestFirst(std::move(contacts));
}

std::vector<Contact> Scene::View::near(BodyId id, double margin) const
{
    return View(*scene_, time_, id).near(body(id).geometry, motion(id).pose, margin);
}

} // namespace simwright
