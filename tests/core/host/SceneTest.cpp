#include "core/scene/Scene.h"
#include "core/scene/Intersect.h"
#include "tests/support/Suite.h"

#include <simwright/EigenMath.h>
#include <simwright/Random.h>

using namespace simwright;
using namespace std::chrono_literals;

namespace {

Vec3 randomPoint(Random& random, double reach)
{
    return {random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)};
}

Pose randomPose(Random& random, double reach)
{
    return {randomPoint(random, reach), Quat::fromRollPitchYaw(randomPoint(random, pi))};
}

Geometry randomGeometry(Random& random)
{
    const Vec3 size = randomPoint(random, 0.7) + Vec3{1, 1, 1};
    const std::array<Geometry, 4> kinds{Box{size}, Cylinder{size.x / 2, size.y}, Sphere{size.x / 2},
                                        tessellate(Box{size})};
    return kinds[random.below(kinds.size())];
}

/// A scene whose driven bodies move along y at 1 m/s.
struct Drifting {
    Scene scene{[this](BodyId id, Time time) {
        const Pose& start = scene.body(id).pose;
        return Motion{{start.position + Vec3{0, toSeconds(time), 0}, start.rotation}, {0, 1, 0}};
    }};

    void scatter(Random& random, int count)
    {
        for (int i = 0; i < count; ++i)
            scene.add({.geometry = randomGeometry(random),
                       .pose = randomPose(random, 5),
                       .mobility = i % 2 == 0 ? Mobility::Static : Mobility::Driven});
    }
};

} // namespace

class SceneTest : public QObject {
    Q_OBJECT

private slots:
    void posesAgreeWithEigen()
    {
        Random random(1, "poses");
        for (int trial = 0; trial < 200; ++trial) {
            const Vec3 angles = randomPoint(random, 1.5);
            const Eigen::Quaterniond turn = Eigen::AngleAxisd(angles.z, Eigen::Vector3d::UnitZ()) *
                                            Eigen::AngleAxisd(angles.y, Eigen::Vector3d::UnitY()) *
                                            Eigen::AngleAxisd(angles.x, Eigen::Vector3d::UnitX());
            COMPARE_NEAR((fromEigen(turn).rollPitchYaw() - angles).length(), 0, 1e-9);
            const Pose a = randomPose(random, 9);
            const Pose b = randomPose(random, 9);
            QVERIFY(toEigen(a * b.inverse()).isApprox(toEigen(a) * toEigen(b).inverse()));
            COMPARE_NEAR(toEigen(interpolate(a, b, 0.3).rotation)
                             .angularDistance(toEigen(a.rotation).slerp(0.3, toEigen(b.rotation))),
                         0, 1e-9);
        }
    }

    void raysAgreeWithEveryTriangleTriedInTurn()
    {
        Random random(2, "rays");
        Drifting drifting;
        drifting.scatter(random, 24);
        std::vector<Mesh> fine;
        for (std::uint32_t i = 0; i < 24; ++i)
            fine.push_back(tessellate(drifting.scene.body(BodyId{i}).geometry, 96));
        int hits = 0;
        int grazing = 0;
        for (int trial = 0; trial < 600; ++trial) {
            const Scene::View view(drifting.scene, trial % 3 * 1s, BodyId{3});
            const Vec3 origin = randomPoint(random, 6);
            const Ray ray{origin, (randomPoint(random, 3) - origin).normalized(), 12};
            double expected = 99;
            for (std::uint32_t i = 0; i < fine.size(); ++i) {
                const Pose back = view.motion(BodyId{i}).pose.inverse();
                if (const auto crossing =
                        intersect(fine[i], {back * ray.origin, back.rotation * ray.direction, ray.maxRange});
                    crossing && i != 3)
                    expected = std::min(expected, crossing->distance);
            }
            const std::optional<Hit> hit = view.cast(ray);
            hits += hit ? 1 : 0;
            QVERIFY(!hit || hit->normal.dot(ray.direction) <= 0);
            // Facets lie just inside a curved surface, which shows where a ray grazes it.
            grazing += std::abs((hit ? hit->distance : 99) - expected) > 0.005 ? 1 : 0;
        }
        QVERIFY2(hits > 100 && grazing <= 6,
                 qPrintable(QString("%1 hits, %2 differ").arg(hits).arg(grazing)));
    }

    void raysStayExactFarFromTheOrigin()
    {
        Drifting drifting;
        const Vec3 site{650'000, 6'580'000, 0};
        drifting.scene.add({.geometry = tessellate(Box{{4000, 4000, 1}}), .pose = {site - Vec3{0, 0, 0.5}}});
        drifting.scene.add({.geometry = Cylinder{0.01, 4}, .pose = {site + Vec3{7.3, 0.2, 0}}});
        const Scene::View view(drifting.scene, {});
        COMPARE_NEAR(view.cast({site + Vec3{1500, 3, 2.4}, {0, 0, -1}, 9})->distance, 2.4, 1e-9);
        COMPARE_NEAR(view.cast({site + Vec3{0.1, 0.2, 1}, {1, 0, 0}, 9})->distance, 7.19, 1e-7);
    }

    void aBeamFindsWhatItsDensestRaysFind()
    {
        Random random(3, "beams");
        Drifting drifting;
        drifting.scatter(random, 30);
        const Scene::View view(drifting.scene, 1s);
        int found = 0;
        for (int trial = 0; trial < 60; ++trial) {
            const bool isCone = trial % 2 == 0;
            const Vec3 origin = randomPoint(random, 1).normalized() * 12;
            const Beam beam{{origin, Quat::lookingAlong(randomPoint(random, 3) - origin)},
                            20,
                            isCone ? 0.1 : 0,
                            isCone ? 0 : 0.6};
            double sampled = 99;
            for (int i = 0; i < 20'000; ++i) {
                const Vec3 across = Quat::aboutAxis({1, 0, 0}, i * 2.399963) *
                                    Vec3{0, std::min(1.0, std::sqrt(i / 18'000.0)), 0};
                const Vec3 direction =
                    beam.pose.rotation * (Vec3{1, 0, 0} + across * std::tan(beam.halfAngle)).normalized();
                if (const auto hit =
                        view.cast({beam.pose * (across * beam.radius), direction, beam.maxRange}))
                    sampled = std::min(sampled, hit->distance);
            }
            const std::optional<Hit> nearest = view.nearestIn(beam);
            QCOMPARE(nearest.has_value(), sampled < 99);
            if (!nearest)
                continue;
            ++found;
            QVERIFY2(nearest->distance <= sampled + 0.01 && nearest->distance >= sampled - 0.12,
                     qPrintable(QString("%1, and by rays %2").arg(nearest->distance).arg(sampled)));
            COMPARE_NEAR(view.allIn(beam).front().distance, nearest->distance, 1e-8);
        }
        QVERIFY(found > 30);
    }

    void aBeamSeesAWireThatMissesItsAxis()
    {
        Drifting drifting;
        drifting.scene.add({.geometry = Box{{0.002, 0.002, 9}}, .pose = {{3.001, 0.201, 0}}});
        const Scene::View view(drifting.scene, {});
        COMPARE_NEAR(view.nearestIn({{}, 7, 0, 0.3})->distance, 3, 1e-9);
        COMPARE_NEAR(view.nearestIn({{}, 7, radians(10)})->distance, std::hypot(3, 0.2), 1e-9);
        QVERIFY(!view.nearestIn({{}, 7, 0, 0.19}));
    }

    void measuresGapsAndOverlaps()
    {
        Drifting drifting;
        const BodyId box = drifting.scene.add({.geometry = Box{{2, 2, 2}}});
        const BodyId ball =
            drifting.scene.add({.geometry = Sphere{0.5}, .pose = {{0, -4, 0}}, .mobility = Mobility::Driven});
        const BodyId mesh = drifting.scene.add({.geometry = tessellate(Box{{2, 2, 2}}), .pose = {{5, 0, 0}}});
        const std::vector<Contact> gaps = Scene::View(drifting.scene, 1s).near(box, 3.5);
        QCOMPARE(gaps.size(), 2);
        QVERIFY(gaps[0].body == ball && gaps[1].body == mesh);
        COMPARE_NEAR(gaps[0].distance, 1.5, 1e-4);
        COMPARE_NEAR((gaps[0].point - Vec3{0, -2.5, 0}).length() + (gaps[0].normal - Vec3{0, 1, 0}).length(),
                     0, 1e-3);
        COMPARE_NEAR(gaps[1].distance, 3, 1e-3);
        QVERIFY(Scene::View(drifting.scene, 1s).near(box, 1).empty());
        COMPARE_NEAR(Scene::View(drifting.scene, 2700ms).near(ball, 0).at(0).distance, -0.2, 1e-3);
    }

    void aFreeBodyFallsAndComesToRest()
    {
        Drifting drifting;
        Scene& scene = drifting.scene;
        scene.add({.geometry = Box{{9, 9, 1}}, .pose = {{0, 0, -0.5}}});
        const BodyId crate =
            scene.add({.geometry = Box{{1, 1, 1}}, .pose = {{0, 0, 10}}, .mobility = Mobility::Free});
        scene.advance({}, 1s);
        const Motion midway = scene.motion(crate, 501ms);
        COMPARE_NEAR(midway.pose.position.z, 10 - 9.80665 * 0.501 * 0.501 / 2, 0.006);
        COMPARE_NEAR(midway.velocity.z, -9.80665 * 0.501, 1e-9);
        COMPARE_NEAR(midway.acceleration.z, -9.80665, 1e-9);
        scene.advance(1s, 4s);
        COMPARE_NEAR(scene.motion(crate, 4s).pose.position.z, 0.5, 0.003);
    }
};

SIMWRIGHT_SUITE(SceneTest)
#include "SceneTest.moc"
