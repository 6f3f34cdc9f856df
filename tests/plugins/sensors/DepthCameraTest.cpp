#include "Rig.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

class DepthCameraTest : public QObject {
    Q_OBJECT

private slots:
    void rowsRunFromTheTopLeft()
    {
        // At 1 m, a pixel is 0.25 m wide. The plate hides three columns of the top two rows.
        const QJsonObject plate = box("plate", {1.05, 1.25, 1.25}, {0.1, 2, 2});
        const FinishedRun run = runRig(
            {wallAt(3), plate},
            {sensor("depth_camera", {{"columns", 8}, {"rows", 6}, {"fov_deg", 90}, {"max_range_m", 3.01}})});
        const Signal& depth = run.channel("s.depth");
        QCOMPARE(depth.info().columns, 8);
        QCOMPARE(depth.info().width, 48);
        for (int pixel = 0; pixel < 48; ++pixel)
            COMPARE_NEAR(depth.value(0, pixel), pixel % 8 < 3 && pixel / 8 < 2 ? 1 : 3, 1e-6);
    }

    void aDepthOutsideTheLimitsGivesNoReturn()
    {
        const FinishedRun run = runRig({wallAt(3)}, {sensor("depth_camera", {{"min_range_m", 3.01}}, "near"),
                                                     sensor("depth_camera", {{"max_range_m", 2.99}}, "far")});
        for (const char* name : {"near.depth", "far.depth"})
            QVERIFY(std::ranges::all_of(run.channel(name).values(0), isNoReturn));
    }

    void aFixedCameraSeesWhatEntersItsCorner()
    {
        const QJsonObject cube =
            with(box("cube", {2.1, 4, 1.75}, {0.2, 0.3, 0.3}),
                 {{"motion", "waypoints"},
                  {"face_path", false},
                  {"waypoints", QJsonArray{toJson({2.1, 1.75, 0}), toJson({2.1, 1.74, 0})}}});
        const FinishedRun run = runRig(
            {wallAt(3), cube}, {sensor("depth_camera", {{"columns", 8}, {"rows", 8}, {"fov_deg", 90}})}, 6);
        const Signal& depth = run.channel("s.depth");
        COMPARE_NEAR(depth.value(0, 0), 3, 1e-6);
        COMPARE_NEAR(depth.value(depth.size() - 1, 0), 2, 1e-6);
    }
};

SIMWRIGHT_SUITE(DepthCameraTest)
#include "DepthCameraTest.moc"
