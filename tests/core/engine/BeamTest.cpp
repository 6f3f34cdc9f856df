#include "core/scene/Scene.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

using namespace simwright;

namespace {

Vec3 randomPoint(Random& random, double reach)
{
    return {random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)};
}

/// The least distance of the points of a fine grid on a triangle, in the beam's frame, that lie in the beam
/// once it is made `slack` wider. Infinite if there is none.
double nearestOnGrid(const std::vector<Vec3>& corners, const Beam& beam, double slack)
{
    constexpr int steps = 200;
    double nearest = HUGE_VAL;
    for (int u = 0; u <= steps; ++u) {
        for (int v = 0; u + v <= steps; ++v) {
            const Vec3 point = (corners[0] * (steps - u - v) + corners[1] * u + corners[2] * v) / steps;
            const double width = beam.radius + point.x * std::tan(beam.halfAngle) + slack;
            if (point.x > -slack && point.y * point.y + point.z * point.z <= width * width)
                nearest = std::min(nearest, beam.halfAngle > 0 ? point.length() : point.x);
        }
    }
    return nearest;
}

} // namespace

class BeamTest : public QObject {
    Q_OBJECT

private slots:
    void aCylinderMeetsATiltedWallAtItsRim()
    {
        Random random(1, "walls");
        for (int trial = 0; trial < 50; ++trial) {
            const double tilt = random.uniform(0, 1.2);
            const Quat turn = Quat::aboutAxis({1, 0, 0}, random.uniform(0, 2 * pi)) * Quat::fromYaw(tilt);
            Scene scene({});
            scene.add({.geometry = Box{{2, 9, 9}}, .pose = {Vec3{5, 0, 0} + turn * Vec3{1, 0, 0}, turn}});
            COMPARE_NEAR(Scene::View(scene, {}).nearestIn({{}, 7, 0, 0.3})->distance,
                         5 - 0.3 * std::tan(tilt), 1e-9);
        }
    }

    void aTriangleIsMetWhereAFineGridMeetsIt()
    {
        Random random(2, "triangles");
        int hits = 0;
        for (int trial = 0; trial < 400; ++trial) {
            const bool isCone = trial % 4 == 0;
            const Beam beam{{randomPoint(random, 50), Quat::fromRollPitchYaw(randomPoint(random, pi))},
                            9,
                            isCone ? 0.3 : 0,
                            isCone ? 0 : 0.3};
            const Vec3 centre{random.uniform(0, 3), 0, 0};
            std::vector corners{centre + randomPoint(random, 1), centre + randomPoint(random, 1),
                                centre + randomPoint(random, 1)};
            // An edge along the axis, as the side of a vehicle has.
            if (trial % 3 == 0)
                corners[1] = corners[0] + Vec3{1, 0, 0};
            Scene scene({});
            scene.add({.geometry = std::make_shared<const TriangleMesh>(TriangleMesh{corners, {{0, 1, 2}}}),
                       .pose = beam.pose});
            const std::optional<Hit> hit = Scene::View(scene, {}).nearestIn(beam);
            const double distance = hit ? hit->distance : HUGE_VAL;
            constexpr double gridStep = 0.02;
            QVERIFY2(distance <= nearestOnGrid(corners, beam, 0) + 1e-5 &&
                         distance >= nearestOnGrid(corners, beam, gridStep) - gridStep,
                     qPrintable(QString("trial %1").arg(trial)));
            hits += hit ? 1 : 0;
        }
        QVERIFY(hits > 200 && hits < 380);
    }
};

SIMWRIGHT_SUITE(BeamTest)
#include "BeamTest.moc"
