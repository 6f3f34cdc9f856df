#include "core/scene/Physics.h"

#include "core/scene/ConvexDistances.h"
#include "core/scene/Intersect.h"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <btBulletDynamicsCommon.h>

#include <map>

namespace simwright {
namespace {

static_assert(std::is_same_v<btScalar, double>, "Simwright links the double-precision build of Bullet");

constexpr Time longestSubstep = std::chrono::milliseconds(2);
constexpr double gravity = 9.80665;
/// Bullet rounds edges by this much; its default of 4 cm would show in distances.
constexpr double edgeRounding = 5e-4;

btVector3 toBullet(const Vec3& v)
{
    return {v.x, v.y, v.z};
}

btTransform toBullet(const Pose& pose)
{
    const Quat& q = pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), toBullet(pose.position));
}

Vec3 fromBullet(const btVector3& v)
{
    return {v.x(), v.y(), v.z()};
}

Pose fromBullet(const btTransform& transform)
{
    const btQuaternion q = transform.getRotation();
    return {fromBullet(transform.getOrigin()), {q.w(), q.x(), q.y(), q.z()}};
}

struct Collider {
    std::unique_ptr<btTriangleMesh> triangles;
    std::unique_ptr<btCollisionShape> shape;
    /// Where the shape's origin, which Bullet takes as the centre of mass, lies in the body.
    Pose centre;
};

Collider makeCollider(const Geometry& geometry, bool convex)
{
    Collider collider;
    if (const auto* sphere = std::get_if<Sphere>(&geometry)) {
        collider.shape = std::make_unique<btSphereShape>(sphere->radius);
        return collider;
    }
    const Bounds bounds = boundsOf(geometry);
    if (bounds.isEmpty()) {
        collider.shape = std::make_unique<btSphereShape>(0);
        return collider;
    }
    if (std::holds_alternative<Box>(geometry)) {
        collider.shape = std::make_unique<btBoxShape>(toBullet(bounds.high));
    } else if (std::holds_alternative<Cylinder>(geometry)) {
        collider.shape = std::make_unique<btCylinderShapeZ>(toBullet(bounds.high));
    } else if (const TriangleMesh& mesh = *std::get<Mesh>(geometry); convex) {
        collider.centre.position = bounds.centre();
        auto hull = std::make_unique<btConvexHullShape>();
        for (const Vec3& vertex : mesh.vertices)
            hull->addPoint(toBullet(vertex - bounds.centre()), false);
        hull->optimizeConvexHull();
        hull->setMargin(edgeRounding);
        hull->recalcLocalAabb();
        collider.shape = std::move(hull);
    } else {
        collider.triangles = std::make_unique<btTriangleMesh>();
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
            const auto [a, b, c] = triangleOf(mesh, i);
            collider.triangles->addTriangle(toBullet(a), toBullet(b), toBullet(c));
        }
        collider.shape = std::make_unique<btBvhTriangleMeshShape>(collider.triangles.get(), false);
        return collider;
    }
    collider.shape->setMargin(edgeRounding);
    return collider;
}

/// The hulls of the meshes that were probes. A fleet shares one.
class HullCache {
public:
    /// Any other solid is quick to make, and is put in `spare`.
    const Collider& convexOf(const Geometry& geometry, Collider& spare)
    {
        const auto* mesh = std::get_if<Mesh>(&geometry);
        if (!mesh)
            return spare = makeCollider(geometry, true);
        if (const auto known = hulls_.find(*mesh); known != hulls_.end())
            return known->second;
        std::erase_if(hulls_, [](const auto& entry) { return entry.first.use_count() == 1; });
        return hulls_[*mesh] = makeCollider(geometry, true);
    }

private:
    std::map<Mesh, Collider> hulls_;
};

struct Member {
    Collider collider;
    std::unique_ptr<btRigidBody> rigid;
    Mobility mobility = Mobility::Static;
    /// A free body's motion at the start of the last advance and after each substep.
    std::vector<Motion> history;

    Motion present() const
    {
        const Motion ofCentre{fromBullet(rigid->getWorldTransform()), fromBullet(rigid->getLinearVelocity()),
                              fromBullet(rigid->getAngularVelocity())};
        Motion motion = ofCentre.carrying(collider.centre.inverse());
        motion.acceleration = {};
        return motion;
    }
};

struct NearestPoint : btCollisionWorld::ContactResultCallback {
    const btCollisionObject* target = nullptr;
    std::optional<Contact> contact;

    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first, int, int,
                             const btCollisionObjectWrapper*, int, int) override
    {
        if (point.getDistance() > (contact ? contact->distance : m_closestDistanceThreshold))
            return 0;
        const bool swapped = first->getCollisionObject() == target;
        contact = {BodyId::None, point.getDistance(),
                   fromBullet(swapped ? point.getPositionWorldOnA() : point.getPositionWorldOnB()),
                   fromBullet(swapped ? -point.m_normalWorldOnB : point.m_normalWorldOnB)};
        return 0;
    }
};

btDefaultCollisionConstructionInfo smallPools()
{
    // The pools grow on demand, and the default sizes cost megabytes in every run.
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 128;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 128;
    return info;
}

} // namespace

struct Physics::State {
    std::map<BodyId, Member> members;
    std::map<BodyId, Collider> targets;
    HullCache hulls;
    btDefaultCollisionConfiguration configuration{smallPools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    Time from{};
    Time to{};
};

Physics::Physics() : state_(std::make_unique<State>())
{
    state_->world.setGravity({0, 0, -gravity});
}

Physics::~Physics() = default;

void Physics::add(BodyId id, const Body& body, const Pose& pose)
{
    const bool isFree = body.mobility == Mobility::Free;
    Member& member = state_->members[id] = {makeCollider(body.geometry, isFree), nullptr, body.mobility};
    const double mass = isFree ? body.massKg : 0;
    btVector3 inertia(0, 0, 0);
    if (isFree)
        member.collider.shape->calculateLocalInertia(mass, inertia);

    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, member.collider.shape.get(), inertia);
    info.m_startWorldTransform = toBullet(pose * member.collider.centre);
    // Bullet multiplies the two bodies' values; with roots, like bodies meet with the value given.
    info.m_friction = std::sqrt(body.friction);
    // What does not move freely takes nothing from a bounce.
    info.m_restitution = isFree ? body.restitution : 1;
    member.rigid = std::make_unique<btRigidBody>(info);
    if (body.mobility == Mobility::Driven)
        member.rigid->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    if (body.mobility != Mobility::Static)
        member.rigid->setActivationState(DISABLE_DEACTIVATION);
    if (isFree) {
        member.rigid->setLinearVelocity(toBullet(body.velocity));
        member.history = {member.present()};
    }
    state_->world.addRigidBody(member.rigid.get());
}

void Physics::remove(BodyId id)
{
    if (const auto member = state_->members.find(id); member != state_->members.end()) {
        state_->world.removeRigidBody(member->second.rigid.get());
        state_->members.erase(member);
    }
    state_->targets.erase(id);
}

void Physics::applyImpulse(BodyId id, const Vec3& impulse)
{
    state_->members.at(id).rigid->applyCentralImpulse(toBullet(impulse));
}

void Physics::advance(Time from, Time to, const MotionSource& driven)
{
    state_->from = from;
    state_->to = to;
    const auto substeps = (to - from + longestSubstep - Time(1)) / longestSubstep;
    const double seconds = toSeconds(to - from) / static_cast<double>(substeps);
    for (auto& [id, member] : state_->members) {
        if (member.mobility == Mobility::Free)
            member.history = {member.present()};
    }
    for (Time::rep substep = 1; substep <= substeps; ++substep) {
        const Time end = substep == substeps ? to : from + (to - from) / substeps * substep;
        for (auto& [id, member] : state_->members) {
            if (member.mobility == Mobility::Driven)
                member.rigid->setWorldTransform(toBullet(driven(id, end).pose));
        }
        state_->world.stepSimulation(seconds, 0);
        for (auto& [id, member] : state_->members) {
            if (member.mobility != Mobility::Free)
                continue;
            Motion motion = member.present();
            motion.acceleration = (motion.velocity - member.history.back().velocity) / seconds;
            motion.angularAcceleration =
                (motion.angularVelocity - member.history.back().angularVelocity) / seconds;
            member.history.push_back(motion);
        }
    }
}

Motion Physics::motion(BodyId id, Time time) const
{
    const std::vector<Motion>& history = state_->members.at(id).history;
    if (history.size() < 2 || time >= state_->to)
        return history.back();
    const double position = std::max(0.0, toSeconds(time - state_->from)) /
                            toSeconds(state_->to - state_->from) * static_cast<double>(history.size() - 1);
    const auto index = std::min(static_cast<std::size_t>(position), history.size() - 2);
    const double share = position - static_cast<double>(index);
    const Motion& before = history[index];
    Motion motion = history[index + 1];
    motion.pose = interpolate(before.pose, motion.pose, share);
    motion.velocity = before.velocity + (motion.velocity - before.velocity) * share;
    motion.angularVelocity =
        before.angularVelocity + (motion.angularVelocity - before.angularVelocity) * share;
    return motion;
}

std::optional<Contact> Physics::contact(const Geometry& probe, const Pose& probePose, BodyId id,
                                        const Geometry& geometry, const Pose& pose, double margin)
{
    Collider& target = state_->targets[id];
    if (!target.shape)
        target = makeCollider(geometry, false);
    Collider simple;
    const Collider& probeCollider = state_->hulls.convexOf(probe, simple);

    btCollisionObject probeObject;
    probeObject.setCollisionShape(probeCollider.shape.get());
    probeObject.setWorldTransform(toBullet(probePose * probeCollider.centre));
    btCollisionObject targetObject;
    targetObject.setCollisionShape(target.shape.get());
    targetObject.setWorldTransform(toBullet(pose));

    NearestPoint nearest;
    nearest.target = &targetObject;
    nearest.m_closestDistanceThreshold = margin;
    state_->world.contactPairTest(&probeObject, &targetObject, nearest);
    if (nearest.contact)
        nearest.contact->body = id;
    return nearest.contact;
}

struct ConvexDistances::Hulls : HullCache {};

ConvexDistances::ConvexDistances() : hulls_(std::make_unique<Hulls>()) {}

ConvexDistances::~ConvexDistances() = default;

std::optional<Contact> ConvexDistances::between(const Geometry& solid, const Pose& pose,
                                                const Geometry& other, const Pose& otherPose, double margin)
{
    std::array<Collider, 2> simple;
    const Collider& first = hulls_->convexOf(solid, simple[0]);
    const Collider& second = hulls_->convexOf(other, simple[1]);
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    btGjkPairDetector detector(static_cast<const btConvexShape*>(first.shape.get()),
                               static_cast<const btConvexShape*>(second.shape.get()), &simplex, &depth);
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = toBullet(pose * first.centre);
    input.m_transformB = toBullet(otherPose * second.centre);
    btPointCollector nearest;
    detector.getClosestPoints(input, nearest, nullptr);
    if (!nearest.m_hasResult || nearest.m_distance > margin)
        return std::nullopt;
    return Contact{BodyId::None, nearest.m_distance, fromBullet(nearest.m_pointInWorld),
                   fromBullet(nearest.m_normalOnBInWorld)};
}

} // namespace simwright
