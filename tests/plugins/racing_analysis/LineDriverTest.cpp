#include "Races.h"
#include "racing/track/InstalledTracks.h"

using namespace simwright;
using namespace simwright::racing;
using namespace simwright::testing;

namespace {

const QByteArray lean = R"("analysis": {"enabled": false}, "telemetry": "off", )";

QByteArray onTrack(const QByteArray& name)
{
    return "\"track\": \"" + name + "\"";
}

/// What went wrong for a car, or nothing.
QString faultsOf(const RunSummary& summary, const QString& car = "car1")
{
    QStringList faults;
    for (const char* name : {".damage", ".off_track_ticks"}) {
        if (const double value = summary.metrics.at(car + name); value != 0)
            faults.append(QStringLiteral("%1%2 is %3").arg(car, name).arg(value));
    }
    return faults.join(", ");
}

} // namespace

class LineDriverTest : public QObject {
    Q_OBJECT

private slots:
    void lapsOurTracksCleanlyAndNearTheIdealTime()
    {
        for (const QByteArray name : {"oval", "road", "dirt"}) {
            const RunSummary summary = runScenario(raceOf(onTrack(name))).summary;
            QCOMPARE(faultsOf(summary), "");
            QCOMPARE(summary.metrics.at("car1.laps"), 2);
            COMPARE_NEAR(summary.metrics.at("car1.time_delta_s") / summary.metrics.at("track.ideal_lap_s"), 0,
                         0.1);
        }
    }

    void keepsUpWithTheBestTorcsRobot_data()
    {
        QTest::addColumn<double>("robot");
        QTest::newRow("michigan") << 78.472;
        QTest::newRow("g-track-3") << 130.394;
        QTest::newRow("g-track-1") << 85.47;
        QTest::newRow("e-track-5") << 68.068;
        QTest::newRow("aalborg") << 156.166;
        QTest::newRow("wheel-1") << 180.602;
        QTest::newRow("dirt-1") << 68.124;
        QTest::newRow("alpine-2") << 203.008;
    }

    void keepsUpWithTheBestTorcsRobot()
    {
        QFETCH(double, robot);
        if (installedTracks().empty())
            QSKIP("TORCS's tracks are not installed");
        const RunSummary summary = runScenario(raceOf(lean + onTrack(QTest::currentDataTag()))).summary;
        const double time = summary.metrics.at("car1.total_time_s");
        qInfo("%.3f s, %.3f times the robot's", time, time / robot);
        QCOMPARE(faultsOf(summary), "");
        QCOMPARE(summary.metrics.at("car1.laps"), 2);
        QVERIFY(time <= 1.15 * robot);
    }

    void lapsEveryInstalledTrackCleanly()
    {
        if (installedTracks().empty())
            QSKIP("TORCS's tracks are not installed");
        for (const InstalledTrack& track : installedTracks()) {
            const RunSummary summary =
                runScenario(raceOf(lean + R"("laps": 1, )" + onTrack(track.name.toUtf8()))).summary;
            QCOMPARE(track.name + faultsOf(summary), track.name);
            QCOMPARE(summary.metrics.at("car1.laps"), 1);
        }
    }

    void passesSlowerCarsWithoutTouchingThem()
    {
        for (const QByteArray name : {"oval", "road", "dirt"}) {
            const RunSummary summary =
                runScenario(raceOf(lean + R"("laps": 3, )" + onTrack(name),
                                   R"({"id": "a", "type": "simple_driver", "max_speed_kmh": 70},
                                      {"id": "b", "type": "simple_driver", "max_speed_kmh": 50},
                                      {"id": "car1", "type": "line_driver"})"))
                    .summary;
            QCOMPARE(name + faultsOf(summary), name);
            QCOMPARE(summary.metrics.at("car1.position"), 1);
        }
    }

    void aFullGridOfItsOwnKindStaysUnharmed()
    {
        QByteArrayList drivers;
        for (int i = 0; i < 10; ++i)
            drivers.append(QString(R"({"type": "line_driver", "id": "car%1"})").arg(i).toUtf8());
        const RunSummary summary =
            runScenario(raceOf(lean + R"("track": "road")", drivers.join(','))).summary;
        for (int i = 0; i < 10; ++i)
            QCOMPARE(faultsOf(summary, "car" + QString::number(i)), "");
    }

    void recoversFromLeavingTheRoad()
    {
        QByteArrayList commands;
        for (int tick = 0; tick < 150; ++tick)
            commands.append(QString(R"({"type": "drive", "accel": 1, "steer": 0.3, "id": "c%1", "at_s": %2})")
                                .arg(tick)
                                .arg(3 + 0.02 * tick)
                                .toUtf8());
        const RunSummary summary =
            runScenario(raceOf(lean + R"("track": "road")", R"({"id": "car1", "type": "line_driver"})",
                               R"("commands": [)" + commands.join(',') + ']'))
                .summary;
        QVERIFY(summary.metrics.at("car1.off_track_ticks") > 50);
        QCOMPARE(summary.metrics.at("car1.laps"), 2);
    }
};

SIMWRIGHT_SUITE(LineDriverTest)
#include "LineDriverTest.moc"
