// A lidar among 600 moving bodies: the scene's ray query beside Bullet's rayTest on the same bodies and rays.
// Both sides pay for moving the bodies before each scan.
#include "core/scene/Scene.h"

#include <simwright/Random.h>

#include <btBulletCollisionCommon.h>

#include <cstdio>
#include <ctime>

using namespace simwright;

namespace {

constexpr int vehicles = 600;
constexpr int lanes = 10;
constexpr double deckLength = 420;
constexpr double range = 100;
constexpr Time scanInterval = std::chrono::milliseconds(100);

/// Vehicles in lanes, each lane at its own speed, on a floor between two walls.
struct Traffic {
    std::vector<Body> bodies;

    Traffic()
    {
        Random random(1, "traffic");
        for (int i = 0; i < vehicles; ++i) {
            const Vec3 size{random.uniform(3.8, 6), random.uniform(1.7, 2.2), random.uniform(1.4, 2.9)};
            const int lane = i % lanes;
            const int place = i / lanes;
            bodies.push_back(
                {.geometry = Box{size},
                 .pose = {{7.0 * place, 3.0 * lane, size.z / 2}, Quat::fromYaw(random.normal(0, 0.02))},
                 .mobility = Mobility::Driven,
                 .velocity = {2.0 + 0.5 * lane, 0, 0}});
        }
        bodies.push_back({.geometry = Box{{deckLength, 34, 1}}, .pose = {{deckLength / 2, 13.5, -0.5}}});
        for (const double y : {-3.0, 30.0})
            bodies.push_back({.geometry = Box{{deckLength, 0.2, 5}}, .pose = {{deckLength / 2, y, 2.5}}});
    }

    Pose poseOf(std::size_t index, Time time) const
    {
        Pose pose = bodies[index].pose;
        pose.position.x = std::fmod(pose.position.x + bodies[index].velocity.x * toSeconds(time), deckLength);
        return pose;
    }
};

std::vector<Ray> lidarRays(int rings, int beams)
{
    std::vector<Ray> rays;
    for (int ring = 0; ring < rings; ++ring) {
        const double pitch = rings == 1 ? 0 : radians(-15 + 30.0 * ring / (rings - 1));
        for (int beam = 0; beam < beams; ++beam)
            rays.push_back({{deckLength / 2, 13.5, 1.2},
                            Quat::fromRollPitchYaw({0, pitch, 2 * pi * beam / beams}) * Vec3{1, 0, 0},
                            range});
    }
    return rays;
}

struct Outcome {
    double cpuSeconds = 0;
    std::vector<double> distances;
};

Outcome withScene(const Traffic& traffic, const std::vector<Ray>& rays, int scans)
{
    Scene scene(
        [&](BodyId id, Time time) { return Motion{traffic.poseOf(static_cast<std::size_t>(id), time)}; });
    for (const Body& body : traffic.bodies)
        scene.add(body);
    Scene::View(scene, Time(-1)).cast(rays[0]);

    Outcome outcome{0, std::vector<double>(rays.size() * scans)};
    auto distance = outcome.distances.begin();
    const std::clock_t start = std::clock();
    for (int scan = 0; scan < scans; ++scan) {
        const Scene::View view(scene, scanInterval * scan);
        const SceneQuery& query = view;
        for (const Ray& ray : rays) {
            const std::optional<Hit> hit = query.cast(ray);
            *distance++ = hit ? hit->distance : range;
        }
    }
    outcome.cpuSeconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return outcome;
}

btVector3 toBullet(const Vec3& v)
{
    return {v.x, v.y, v.z};
}

Outcome withBullet(const Traffic& traffic, const std::vector<Ray>& rays, int scans)
{
    std::deque<btBoxShape> shapes;
    std::deque<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    // Rays need no overlapping pairs, so Bullet is spared finding them.
    broadphase.m_deferedcollide = true;
    btCollisionWorld world(&dispatcher, &broadphase, &configuration);
    const auto place = [&](std::size_t index, Time time) {
        const auto [position, turn] = traffic.poseOf(index, time);
        objects[index].setWorldTransform(
            btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), toBullet(position)));
    };
    for (const Body& body : traffic.bodies) {
        objects.emplace_back().setCollisionShape(
            &shapes.emplace_back(toBullet(std::get<Box>(body.geometry).size / 2)));
        place(objects.size() - 1, {});
        world.addCollisionObject(&objects.back());
    }
    broadphase.optimize();

    Outcome outcome{0, std::vector<double>(rays.size() * scans)};
    auto distance = outcome.distances.begin();
    const std::clock_t start = std::clock();
    for (int scan = 0; scan < scans; ++scan) {
        for (std::size_t index = 0; index < vehicles; ++index) {
            place(index, scanInterval * scan);
            world.updateSingleAabb(&objects[index]);
        }
        for (const Ray& ray : rays) {
            const btVector3 from = toBullet(ray.origin);
            const btVector3 to = toBullet(ray.origin + ray.direction * range);
            btCollisionWorld::ClosestRayResultCallback result(from, to);
            world.rayTest(from, to, result);
            *distance++ = result.m_closestHitFraction * range;
        }
    }
    outcome.cpuSeconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return outcome;
}

bool measure(const char* name, int rings, int beams, int scans)
{
    const Traffic traffic;
    const std::vector<Ray> rays = lidarRays(rings, beams);
    const Outcome ours = withScene(traffic, rays, scans);
    const Outcome peer = withBullet(traffic, rays, scans);
    double agreeing = 0;
    for (std::size_t i = 0; i < ours.distances.size(); ++i)
        agreeing += std::abs(ours.distances[i] - peer.distances[i]) < 0.05 ? 1 : 0;
    const auto count = static_cast<double>(ours.distances.size());
    std::printf("%-22s Simwright %6.2f M rays/s   Bullet rayTest %5.2f M rays/s   %5.1f times (target 10)   "
                "%.2f%% agree within 5 cm\n",
                name, count / ours.cpuSeconds / 1e6, count / peer.cpuSeconds / 1e6,
                peer.cpuSeconds / ours.cpuSeconds, 100 * agreeing / count);
    return agreeing / count > 0.98;
}

} // namespace

int main()
{
    const bool flatAgrees = measure("1 ring of 1,080 beams", 1, 1080, 500);
    const bool ringsAgree = measure("16 rings of 1,800", 16, 1800, 30);
    return flatAgrees && ringsAgree ? 0 : 1;
}
