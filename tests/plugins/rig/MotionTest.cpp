#include "Bench.h"

#include "core/run/WorldHost.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

/// One moving box and no floor, with the world's own account of its motion at any instant.
class Mover {
public:
    explicit Mover(QJsonObject box, const QJsonArray& logs = {})
    {
        box.insert("id", "box");
        box.insert("type", "box");
        const QJsonObject world{{"type", "rig"}, {"floor", false}, {"objects", QJsonArray{box}}};
        scenario_.json = {{"format", 1}, {"world", world}, {"logs", logs}};
        settings_ = validate(scenario_, builtinRegistry()).orThrow();
        host_.emplace(scenario_, settings_, services_, record_, false);
    }

    /// Times must not go back.
    Motion at(double seconds)
    {
        while (host_->now() < fromSeconds(seconds))
            host_->step(fromSeconds(seconds) - host_->now());
        return host_->scene().motion(BodyId{0});
    }

private:
    Resources resources_{builtinRegistry()};
    HostServices services_{resources_};
    RunRecord record_;
    Scenario scenario_;
    Settings settings_;
    std::optional<WorldHost> host_;
};

QJsonObject waypoints(const QByteArray& keys)
{
    return parseObject(R"({"motion": "waypoints", "position": [0, 0, 1], )" + keys + '}');
}

QJsonArray attached(const QString& file, double offset = 0)
{
    return {QJsonObject{{"id", "track"}, {"file", file}, {"offset_s", offset}}};
}

double yawOf(const Motion& motion)
{
    return motion.pose.rotation.rollPitchYaw().z;
}

double distance(const Motion& motion, const Vec3& point)
{
    return (motion.pose.position - point).length();
}

QJsonObject randomRoute(Random& random)
{
    QJsonArray points;
    for (auto count = 1 + random.below(5); count > 0; --count) {
        // Whole metres make repeats, straight runs and reversals common.
        const auto place = [&] { return static_cast<double>(random.below(4)); };
        points.append(QJsonArray{place(), place(), place()});
    }
    const auto oneOf = [&](const QJsonArray& values) {
        return values[static_cast<qsizetype>(random.below(values.size()))];
    };
    return {{"motion", "waypoints"},
            {"waypoints", points},
            {"position", QJsonArray{0, 0, 1}},
            {"repeat", oneOf({"once", "loop", "back_and_forth"})},
            {"corner_radius_m", oneOf({0, 0.3, 5})},
            {"speed_mps", oneOf({1, 20})},
            {"acceleration_mps2", 3},
            {"turn_rate_dps", 180},
            {"pause_s", oneOf({0, 0.2})},
            {"keep_height", random.chance(0.7)},
            {"face_path", random.chance(0.7)}};
}

} // namespace

class MotionTest : public QObject {
    Q_OBJECT

private slots:
    void speedsUpCruisesAndBrakes()
    {
        Mover box(
            waypoints(R"("waypoints": [[10, 0]], "speed_mps": 2, "acceleration_mps2": 1, "start_s": 1)"));
        QCOMPARE(box.at(0.5).pose.position, (Vec3{0, 0, 1}));
        COMPARE_NEAR(box.at(2).pose.position.x, 0.5, 1e-9);
        COMPARE_NEAR(box.at(2).acceleration.x, 1, 1e-9);
        COMPARE_NEAR(box.at(4.5).pose.position.x, 5, 1e-9);
        COMPARE_NEAR(box.at(4.5).velocity.x, 2, 1e-9);
        COMPARE_NEAR(box.at(7).pose.position.x, 9.5, 1e-9);
        COMPARE_NEAR(box.at(7).acceleration.x, -1, 1e-9);
        COMPARE_NEAR(distance(box.at(20), {10, 0, 1}), 0, 1e-9);
    }

    void roundsACornerOnACircle()
    {
        // It reaches the arc at x = 8 after 8.5 s, and its middle a quarter of pi times 2 m later.
        Mover box(waypoints(R"("waypoints": [[10, 0], [10, 10]], "corner_radius_m": 2)"));
        const Motion middle = box.at(8.5 + pi / 2);
        COMPARE_NEAR(distance(middle, {8 + std::sqrt(2), 2 - std::sqrt(2), 1}), 0, 1e-8);
        COMPARE_NEAR(yawOf(middle), pi / 4, 1e-8);
        COMPARE_NEAR(middle.angularVelocity.z, 0.5, 1e-9);
        COMPARE_NEAR(middle.acceleration.length(), 0.5, 1e-9);
    }

    void goesBackAndForthWithAFixedPeriod()
    {
        // Each way takes 5 s, and each pause 1 s.
        Mover box(waypoints(
            R"("waypoints": [[4, 0]], "repeat": "back_and_forth", "face_path": false, "pause_s": 1)"));
        for (const double lap : {0, 1, 2, 9}) {
            COMPARE_NEAR(box.at(12 * lap + 2.5).pose.position.x, 2, 1e-8);
            COMPARE_NEAR(box.at(12 * lap + 5.5).pose.position.x, 4, 1e-8);
            COMPARE_NEAR(box.at(12 * lap + 8.5).velocity.x, -1, 1e-8);
        }
    }

    void loopsWithoutStopping()
    {
        Mover box(
            waypoints(R"("waypoints": [[4, 0], [4, 4], [0, 4]], "repeat": "loop", "corner_radius_m": 1)"));
        const Vec3 first = box.at(5).pose.position;
        for (int lap = 1; lap < 6; ++lap) {
            const Motion again = box.at(5 + lap * (8 + 2 * pi));
            COMPARE_NEAR(distance(again, first), 0, 1e-7);
            COMPARE_NEAR(again.velocity.length(), 1, 1e-9);
        }
    }

    void ratesMatchPosesAndKeepTheLimitsOnAnyRoute()
    {
        constexpr double dt = 0.01;
        constexpr double tick = 1e-6;
        Random random(1, "routes");
        for (int trial = 0; trial < 60; ++trial) {
            const QJsonObject route = randomRoute(random);
            Mover box(route);
            Motion last = box.at(0);
            int kinks = 0;
            for (int step = 1; step < 5000; ++step) {
                const Motion now = box.at(step * dt + 0.00037);
                const Motion next = box.at(step * dt + 0.00037 + tick);
                QVERIFY(now.velocity.length() <= route["speed_mps"].toDouble() + 1e-9);
                QVERIFY(std::abs(now.angularVelocity.z) <= pi + 1e-9);
                QVERIFY((now.velocity - last.velocity).length() <= 3 * std::sqrt(2) * dt * 1.04);
                QVERIFY(std::abs(wrapAngle(yawOf(now) - yawOf(last))) <= pi * dt * 1.04);
                COMPARE_NEAR(distance(now, last.pose.position + (now.velocity + last.velocity) * (dt / 2)), 0,
                             1e-3);
                COMPARE_NEAR(distance(next, now.pose.position + now.velocity * tick) / tick, 0, 1e-4);
                kinks +=
                    ((next.velocity - now.velocity) / tick - now.acceleration).length() > 1e-3 ||
                    std::abs(wrapAngle(yawOf(next) - yawOf(now)) / tick - now.angularVelocity.z) > 1e-3 ||
                    std::abs((next.angularVelocity.z - now.angularVelocity.z) / tick -
                             now.angularAcceleration.z) > 1e-2;
                last = now;
            }
            // A phase may end within one of the ticks.
            QVERIFY(kinks <= 1);
        }
    }

    void followsSeparateChannelsInTheirUnits()
    {
        const Scratch folder;
        const QString log = folder.write("track.csv", "time,east (cm),north,heading (deg)\n"
                                                      "100,0,0,170\n101,100,500,-170\n103,300,500,-130\n");
        Mover box(
            parseObject(R"({"motion": "log", "log": "track", "position": [10, 0, 1], "x_channel": "east",
                                  "y_channel": "north", "yaw_channel": "heading", "length_unit": "mm"})"),
            attached(log, -99));
        COMPARE_NEAR(distance(box.at(0.5), {10, 0, 1}), 0, 1e-12);
        COMPARE_NEAR(std::abs(yawOf(box.at(1.5))), pi, 1e-9);
        COMPARE_NEAR(distance(box.at(2), {11, 0.5, 1}), 0, 1e-12);
        const Motion between = box.at(3);
        COMPARE_NEAR(distance(between, {12, 0.5, 1}), 0, 1e-12);
        COMPARE_NEAR(between.velocity.x, 1, 1e-12);
        COMPARE_NEAR(between.angularVelocity.z, radians(20), 1e-9);
        COMPARE_NEAR(distance(box.at(9), {13, 0.5, 1}), 0, 1e-12);
    }

    void followsPosesInAPlacedFrame()
    {
        const Scratch folder;
        QByteArray lines;
        for (int i = 0; i <= 100; ++i) {
            const double t = i / 10.0;
            lines += QString("ODOM %1 %2 %3 0 0 0 %4 host %4\n")
                         .arg(std::sin(t), 0, 'f', 9)
                         .arg(-std::cos(t), 0, 'f', 9)
                         .arg(wrapAngle(t), 0, 'f', 9)
                         .arg(t)
                         .toUtf8();
        }
        Mover box(
            parseObject(
                R"({"motion": "log", "log": "track", "position": [0, 0, 1], "rotation_deg": [0, 0, 90]})"),
            attached(folder.write("circle.log", lines)));
        COMPARE_NEAR(distance(box.at(2), {std::cos(2), std::sin(2), 1}), 0, 1e-8);
        const Motion between = box.at(3.85);
        COMPARE_NEAR(distance(between, {std::cos(3.85), std::sin(3.85), 1}), 0, 1e-4);
        COMPARE_NEAR((between.velocity - Vec3{-std::sin(3.85), std::cos(3.85), 0}).length(), 0, 5e-3);
        COMPARE_NEAR(wrapAngle(yawOf(between) - 3.85), pi / 2, 1e-6);
    }

    void namesWhatIsWrongWithALog()
    {
        const Scratch folder;
        const QJsonArray logs = attached(folder.write("track.csv", "time,x,heat (K)\n0,1,300\n1,2,300\n"));
        const auto errorOf = [&](const QByteArray& keys) {
            return inputErrorOf(
                [&] { Mover(parseObject(R"({"motion": "log", )" + keys + '}'), logs).at(0); });
        };
        VERIFY_CONTAINS(errorOf(R"("log": "other")"),
                        "world.objects.box.log: the scenario has no log 'other'");
        VERIFY_CONTAINS(errorOf(R"("log": "track")"),
                        "pose_channel: name the channel to use; the log has x, heat");
        VERIFY_CONTAINS(errorOf(R"("log": "track", "x_channel": "u")"), "x_channel: there is no channel 'u'");
        VERIFY_CONTAINS(errorOf(R"("log": "track", "y_channel": "heat")"), "is in K, which is not a length");
    }

    void fallsFreely()
    {
        Mover box(parseObject(R"({"motion": "free", "position": [0, 0, 10], "velocity": [2, 0, 0]})"));
        const Motion motion = box.at(1);
        COMPARE_NEAR(motion.pose.position.z, 10 - 9.80665 / 2, 0.015);
        COMPARE_NEAR(motion.pose.position.x, 2, 1e-6);
        COMPARE_NEAR(motion.velocity.z, -9.80665, 1e-6);
    }

    void slidesToAStopAfterAPush()
    {
        const QByteArray puck =
            R"({"id": "puck", "type": "box", "size": [1, 1, 0.2], "position": [0, 0, 0.1], "motion": "free", "mass_kg": 2},
                                   {"id": "top", "type": "mount", "motion": "ride", "parent": "puck", "position": [0, 0, 1]})";
        const auto pushing = [&](const QByteArray& object) {
            return runScenario(rigWith(
                puck,
                R"("duration_s": 3, "commands": [{"type": "push", "at_s": 1, "impulse": [8, 0, 0], "object": )" +
                    object + "}]"));
        };
        const FinishedRun run = pushing("\"puck\"");
        COMPARE_NEAR(mountPose(run, "top", 1).position.x, 0, 1e-3);
        COMPARE_NEAR(mountPose(run, "top", 3).position.x, 4 * 4 / (2 * 0.5 * 9.80665), 0.03);
        COMPARE_NEAR(mountPose(run, "top", 3).position.z, 1.1, 2e-3);
        VERIFY_CONTAINS(inputErrorOf([&] { pushing("\"top\""); }),
                        "'top' is not an object whose motion is free");
    }
};

SIMWRIGHT_SUITE(MotionTest)
#include "MotionTest.moc"
