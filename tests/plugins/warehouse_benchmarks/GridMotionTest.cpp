#include "Instances.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

#include <warehouse/drive/RobotBodies.h>

#include <QJsonArray>

using namespace simwright;
using namespace simwright::testing;

class GridMotionTest : public QObject {
    Q_OBJECT

private slots:
    void sensorsSeeSmoothMotion_data()
    {
        QTest::addColumn<QJsonArray>("commands");
        const auto commandAt = [](const char* id, double time) {
            return QJsonObject{{"id", id}, {"type", "set_fault"}, {"sensor", "nose"}, {"at_s", time}};
        };
        QTest::newRow("whole steps") << QJsonArray();
        QTest::newRow("steps cut by commands") << QJsonArray{commandAt("a", 0.4), commandAt("b", 1.7)};
    }

    void sensorsSeeSmoothMotion()
    {
        QFETCH(QJsonArray, commands);
        const Instances files;
        // Enough waits to be put to rest, and to have to wake.
        files.scripted({"F,C,W,W,W,W,W,R,F"});
        const QString imported = files.path("imported.sim.json");
        QCOMPARE(runCli({"import", files.lifelong(), "-o", imported}).status, 0);
        QJsonObject scenario = parseObject(contentsOf(imported));
        scenario["duration_s"] = 9;
        scenario["commands"] = commands;
        scenario["strategies"] =
            QJsonArray{QJsonObject{{"id", "assigner"}, {"type", "nearest_assigner"}},
                       QJsonObject{{"id", "planner"}, {"type", "replay_planner"}, {"file", "result.json"}}};
        scenario["sensors"] = QJsonArray{QJsonObject{{"id", "nose"},
                                                     {"type", "gps"},
                                                     {"mount", "default"},
                                                     {"position", QJsonArray{1, 0, 0}},
                                                     {"rate_hz", 4}}};
        const Registry registry({buildPath("testplugins/replay"), buildPath("lib/simwright/plugins")});
        const FinishedRun run = runScenario(scenario, files.path(), registry);

        const Signal& nose = run.channel("nose.position");
        QVERIFY(nose.size() >= 36);
        for (std::size_t i = 0; i < nose.size(); ++i) {
            const auto shareOfStep = [&](int step) {
                return std::clamp(toSeconds(nose.time(i)) - step, 0.0, 1.0);
            };
            const double yaw = (shareOfStep(1) - shareOfStep(7)) * pi / 2;
            COMPARE_NEAR(nose.value(i, 0), 0.5 + shareOfStep(0) + shareOfStep(8) + std::cos(yaw), 1e-9);
            COMPARE_NEAR(nose.value(i, 1), -0.5 + std::sin(yaw), 1e-9);
        }
    }

    void theBodyFillsItsCylinder()
    {
        double radius = 0;
        double top = 0;
        const Mesh mesh = warehouse::robotMesh({.diameter = 0.5, .height = 0.3});
        for (const Vec3& vertex : mesh->vertices) {
            QVERIFY(vertex.z > 0);
            radius = std::max(radius, std::hypot(vertex.x, vertex.y));
            top = std::max(top, vertex.z);
        }
        COMPARE_NEAR(radius, 0.25, 1e-12);
        COMPARE_NEAR(top, 0.3, 1e-12);
    }
};

SIMWRIGHT_SUITE(GridMotionTest)
#include "GridMotionTest.moc"
