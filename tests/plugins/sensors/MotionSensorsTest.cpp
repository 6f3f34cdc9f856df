#include "Rig.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

/// Runs sensors for 10 s on a cart whose x, y and yaw are given for each instant.
FinishedRun runCart(const std::function<Vec3(double)>& poseAt, const QJsonArray& sensors)
{
    QString log = "time,x,y,yaw\n";
    for (int step = 0; step <= 1000; ++step) {
        const Vec3 pose = poseAt(step / 100.0);
        log += QString::asprintf("%.2f,%.12f,%.12f,%.12f\n", step / 100.0, pose.x, pose.y, pose.z);
    }
    const Scratch scratch;
    const QJsonObject cart = with(
        box("cart", {}, {0.1, 0.1, 0.1}),
        {{"motion", "log"}, {"log", "way"}, {"x_channel", "x"}, {"y_channel", "y"}, {"yaw_channel", "yaw"}});
    QJsonArray mounted;
    for (const QJsonValue each : sensors)
        mounted.append(with(each.toObject(), {{"mount", "cart"}}));
    return runScenario(
        {{"format", 1},
         {"duration_s", 10},
         {"logs", QJsonArray{QJsonObject{{"id", "way"}, {"file", scratch.write("way.csv", log.toUtf8())}}}},
         {"world", QJsonObject{{"type", "rig"}, {"objects", QJsonArray{cart}}}},
         {"sensors", mounted}});
}

/// At 2 m/s round a circle of 2 m.
Vec3 circle(double seconds)
{
    return {2 * std::sin(seconds), 2 - 2 * std::cos(seconds), seconds};
}

double at(const FinishedRun& run, const QString& name, double seconds, int index = 0)
{
    const Signal& signal = run.channel(name);
    return signal.value(signal.countUpTo(fromSeconds(seconds)) - 1, index);
}

} // namespace

class MotionSensorsTest : public QObject {
    Q_OBJECT

private slots:
    void odometryFollowsACircleAtAnyRate()
    {
        const FinishedRun run =
            runCart(circle, {sensor("odometry", {{"rate_hz", 1}}, "slow"), sensor("odometry", {}, "fast"),
                             sensor("odometry", {{"position", toJson({0, 0.5, 0})}}, "inner"),
                             sensor("odometry", {{"rotation_deg", toJson({0, 0, 180})}}, "rear")});
        for (const QString id : {"slow", "fast"}) {
            COMPARE_NEAR(at(run, id + ".distance", 9), 18, 1e-6);
            COMPARE_NEAR(at(run, id + ".heading", 9), 9, 1e-6);
            COMPARE_NEAR(at(run, id + ".pose", 9, 0), circle(9).x, 1e-6);
            COMPARE_NEAR(at(run, id + ".pose", 9, 1), circle(9).y, 1e-6);
        }
        COMPARE_NEAR(at(run, "inner.distance", 9), 13.5, 1e-6);
        COMPARE_NEAR(at(run, "rear.distance", 9), -18, 1e-6);
    }

    void odometrySlipsAndDrifts()
    {
        const FinishedRun run = runCart(
            circle,
            {sensor("odometry", {{"slip_share", 0.05}, {"turn_slip_share", -0.1}, {"drift_deg_per_m", 1}})});
        COMPARE_NEAR(at(run, "s.distance", 9), 18.9, 1e-6);
        COMPARE_NEAR(at(run, "s.heading", 9), 8.1 + radians(18), 1e-6);
        COMPARE_NEAR(at(run, "s.distance.true", 9), 18, 1e-6);
    }

    void odometryWalksWithTheRootOfTheWay()
    {
        constexpr int count = 400;
        const FinishedRun run = runCart([](double seconds) { return Vec3{std::min(seconds, 4.0)}; },
                                        {sensor("odometry", {{"rate_hz", 2},
                                                             {"distance_walk_m", 0.1},
                                                             {"heading_walk_deg", 1},
                                                             {"row", QJsonObject{{"count", count}}}})});
        double distanceVariance = 0;
        double headingVariance = 0;
        for (int number = 1; number <= count; ++number) {
            distanceVariance += std::pow(at(run, QString("s_%1.distance").arg(number), 9) - 4, 2) / count;
            headingVariance += std::pow(at(run, QString("s_%1.heading").arg(number), 9), 2) / count;
        }
        COMPARE_NEAR(std::sqrt(distanceVariance), 0.2, 0.025);
        COMPARE_NEAR(degrees(std::sqrt(headingVariance)), 2, 0.25);
    }

    void anEncoderCountsWholeStepsPastAFullTurn()
    {
        const FinishedRun run = runCart(circle, {sensor("encoder", {{"counts_per_turn", 36}}),
                                                 sensor("encoder", {{"axis", "x"}}, "across")});
        COMPARE_NEAR(at(run, "s.angle.true", 9), 9, 1e-6);
        COMPARE_NEAR(degrees(at(run, "s.angle", 9)), 520, 1e-6);
        QCOMPARE(at(run, "across.angle", 9), 0.0);
    }

    void anEncoderLosesItsBacklashAtAReversal()
    {
        const FinishedRun run = runCart(
            [](double seconds) {
                const double out = 5 - std::abs(seconds - 5);
                return Vec3{out, 0, 0};
            },
            {sensor("encoder", {{"measures", "travel"}, {"axis", "x"}, {"backlash_m", 0.4}})});
        for (const auto& [seconds, reading] : {std::pair{0.1, 0.0}, {5, 4.8}, {5.3, 4.8}, {6, 4.2}})
            COMPARE_NEAR(at(run, "s.travel", seconds), reading, 1e-6);
    }

    void anEncoderNamesTheBodiesThatItCouldReferTo()
    {
        VERIFY_CONTAINS(
            inputErrorOf([] {
                runRig({wallAt(1)}, {sensor("encoder", {{"relative_to", "wal"}})});
            }),
            "sensors.s.relative_to: no other body within 20 m is called 'wal'; the nearest are wall");
    }
};

SIMWRIGHT_SUITE(MotionSensorsTest)
#include "MotionSensorsTest.moc"
