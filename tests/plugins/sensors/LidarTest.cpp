#include "Rig.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

FinishedRun scanWall(const QJsonObject& settings, double distance = 2)
{
    return runRig({wallAt(distance)}, {sensor("lidar", settings)});
}

} // namespace

class LidarTest : public QObject {
    Q_OBJECT

private slots:
    void laysOutItsBeams()
    {
        const struct {
            double fov, resolution, centre;
            int beams;
            double first;
        } cases[] = {{270, 0.5, 0, 541, -135},     {179, 1, -0.5, 180, -90}, {360, 1, 0, 360, -180},
                     {360, 0.1, 180, 3600, 0},     {0, 1, 30, 1, 30},        {10, 3, 0, 4, -4.5},
                     {240, 0.352942, 0, 681, -120}};
        for (const auto& [fov, resolution, centre, beams, first] : cases) {
            const FinishedRun run =
                scanWall({{"fov_deg", fov}, {"resolution_deg", resolution}, {"centre_deg", centre}});
            const ChannelInfo& scan = run.channel("s.scan").info();
            QCOMPARE(scan.meaning, Meaning::Scan);
            QCOMPARE(scan.width, beams);
            COMPARE_NEAR(degrees(scan.scan.firstAngle), first, 1e-3);
        }
    }

    void readsAWallFromATurnedAndShiftedPose()
    {
        const FinishedRun run = scanWall({{"fov_deg", 360},
                                          {"resolution_deg", 1},
                                          {"max_range_m", 8},
                                          {"position", toJson({-1, 4, 0})},
                                          {"rotation_deg", toJson({0, 0, 25})}});
        for (int beam = 0; beam < 360; ++beam) {
            const double expected = 3 / std::cos(radians(beam - 180 + 25));
            const double range = run.channel("s.scan").value(0, beam);
            if (expected > 0 && expected < 8)
                COMPARE_NEAR(range, expected, 1e-5);
            else
                QVERIFY(isNoReturn(range));
        }
    }

    void scansRingsFromTheLowest()
    {
        const FinishedRun run = scanWall({{"fov_deg", 40},
                                          {"resolution_deg", 10},
                                          {"rings", 4},
                                          {"vertical_fov_deg", 30},
                                          {"vertical_centre_deg", -10}});
        const Signal& scan = run.channel("s.scan");
        QCOMPARE(scan.info().width, 20);
        for (int beam = 0; beam < 20; ++beam) {
            const int ring = beam / 5;
            const double along = std::cos(radians(10 * ring - 25)) * std::cos(radians(10 * (beam % 5) - 20));
            COMPARE_NEAR(scan.value(0, beam), 2 / along, 1e-5);
        }
    }

    void givesNoReturnNearerThanItsMinimum()
    {
        const FinishedRun run =
            scanWall({{"fov_deg", 120}, {"resolution_deg", 60}, {"min_range_m", 0.5}}, 0.4);
        COMPARE_NEAR(run.channel("s.scan").value(0, 0), 0.8, 1e-5);
        QVERIFY(isNoReturn(run.channel("s.scan").value(0, 1)));
    }

    void refusesImpossibleSettings()
    {
        const QString dense = inputErrorOf([] { scanWall({{"resolution_deg", 0.001}, {"rings", 1000}}); });
        VERIFY_CONTAINS(dense, "sensors.s.resolution_deg: a scan would have 270001000 beams");
        VERIFY_CONTAINS(inputErrorOf([] { scanWall({{"min_range_m", 40}}); }), "sensors.s.min_range_m");
    }
};

SIMWRIGHT_SUITE(LidarTest)
#include "LidarTest.moc"
