#include "tests/plugins/sensors/Rig.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

class FittedSensorsTest : public QObject {
    Q_OBJECT

private slots:
    void tofGrowsNoisierAndBlinderWithRange()
    {
        const auto at = [](double metres) { return runRig({wallAt(metres)}, {sensor("tof", {})}, 100); };
        for (const double metres : {1.0, 3.0}) {
            const Spread spread = spreadOf(at(metres).channel("s.range"), 0);
            const double sd = std::hypot(0.002, 0.002 * metres * metres);
            COMPARE_NEAR(spread.mean, metres, 0.002);
            COMPARE_NEAR(spread.deviation, sd, 0.06 * sd);
        }
        COMPARE_NEAR(at(7).summary.metrics.at("sensors.s.range.no_return_count") / 3001, 0.5, 0.04);
        QCOMPARE(at(9).summary.metrics.at("sensors.s.range.no_return_count"), 3001.0);
    }

    void imuFeelsGravityInItsOwnFrameAndNoneInFreeFall()
    {
        const QJsonObject stone = with(box("stone", {0, 0, 50}, {0.1, 0.1, 0.1}), {{"motion", "free"}});
        const FinishedRun run = runRig({stone},
                                       {sensor("imu", {{"rotation_deg", toJson({0, 90, 0})}}),
                                        with(sensor("imu", {}, "falling"), {{"mount", "stone"}})},
                                       1);
        COMPARE_NEAR(run.channel("s.acceleration").value(50, 0), -9.80665, 1e-9);
        COMPARE_NEAR(run.channel("s.acceleration").value(50, 2), 0, 1e-9);
        COMPARE_NEAR(run.channel("falling.acceleration").value(50, 2), 0, 1e-3);
    }

    void imuNoiseGrowsWithTheRootOfItsRate()
    {
        const QJsonObject row{{"channel", "angular_rate.y"}, {"bias", 0.5}};
        const QJsonObject settings{{"gyro_noise_density", 0.001},
                                   {"rate_hz", 400},
                                   {"errors", QJsonObject{{"channels", QJsonArray{row}}}}};
        const FinishedRun run = runRig({}, {sensor("imu", settings)}, 20);
        COMPARE_NEAR(spreadOf(run.channel("s.angular_rate"), 0).deviation, 0.02, 0.001);
        COMPARE_NEAR(spreadOf(run.channel("s.angular_rate"), 0).mean, 0, 0.001);
        COMPARE_NEAR(spreadOf(run.channel("s.angular_rate"), 1).mean, 0.5, 0.001);
    }

    void errorsOfAnUnknownChannelAreRefused()
    {
        const QJsonObject errors{{"channels", QJsonArray{QJsonObject{{"channel", "angular_rate.w"}}}}};
        VERIFY_CONTAINS(inputErrorOf([&] {
                            runRig({}, {sensor("imu", {{"errors", errors}})});
                        }),
                        "measures no 'angular_rate.w'");
    }
};

SIMWRIGHT_SUITE(FittedSensorsTest)
#include "FittedSensorsTest.moc"
