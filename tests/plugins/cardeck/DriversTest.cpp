#include "Yard.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

const QByteArray oneCar = R"({"id": "car", "type": "vehicles", "class": "Car"})";
const QByteArray isOpen = R"("open": true)";
constexpr double carLength = 4.4;
constexpr double parkedAtEnd = 80 - carLength / 2;

FinishedRun drive(const QByteArrayList& objects, const QByteArray& world = {}, const QByteArray& more = {})
{
    return runScenario(yardWith(objects.join(','), world, more));
}

} // namespace

class DriversTest : public QObject {
    Q_OBJECT

private slots:
    void theyParkFromTheFarEndOfTheGreenLane()
    {
        const FinishedRun run = drive({laneAt("a", 3), laneAt("b", -3, isOpen),
                                       R"({"id": "car", "type": "vehicles", "class": "Car", "count": 3})"});
        for (int i = 0; i < 3; ++i) {
            const Vec3 position = positionOf(run, QString("car_%1").arg(i + 1));
            COMPARE_NEAR(position.x, parkedAtEnd - i * (carLength + 0.6), 0.02);
            COMPARE_NEAR(position.y, -3, 1e-9);
        }
        QCOMPARE(run.summary.metrics.at("vehicles_on_board"), 3.0);
        QCOMPARE(run.summary.metrics.at("collisions"), 0.0);
    }

    void theyHeadForTheFarthestGreenLedThatTheySee()
    {
        const QByteArray shortened = laneAt("a", 0, R"("open": true, "red_leds": "6")");
        COMPARE_NEAR(positionOf(drive({shortened, laneAt("b", -6, isOpen), oneCar}), "car_1").y, -6, 1e-9);

        // Beyond the ellipse, or behind a wall, an LED is of no use.
        const QByteArray narrow = R"("drivers": {"view_width_m": 10})";
        COMPARE_NEAR(positionOf(drive({shortened, laneAt("b", -6, isOpen), oneCar}, narrow), "car_1").y, 0,
                     1e-9);
        const QByteArray wall = R"({"id": "w", "type": "wall", "points": [[30, -1.8], [30, -9]]})";
        COMPARE_NEAR(positionOf(drive({shortened, laneAt("b", -6, isOpen), wall, oneCar}), "car_1").y, 0,
                     1e-9);
    }

    void withNoGreenTheyWaitAtTheDoorAndAreReported()
    {
        const FinishedRun run = drive({laneAt("a", 0), oneCar}, {},
                                      R"("commands": [{"type": "set_lane", "lane": "a", "at_s": 100}])");
        COMPARE_NEAR(positionOf(run, "car_1", 99).x, -carLength / 2, 1e-6);
        QCOMPARE(eventsOf(run, "stuck").size(), 1U);
        COMPARE_NEAR(positionOf(run, "car_1").x, parkedAtEnd, 0.02);
    }

    void theyStopUnderTheLastGreenLedUntilTheNextTurnsGreen()
    {
        const FinishedRun run =
            drive({laneAt("a", 0, R"("open": true, "red_leds": "11")"), oneCar}, {},
                  R"("commands": [{"type": "set_led", "led": "a_11", "color": "green", "at_s": 60}])");
        const double lastGreen = 20.5 + 9 * 3.2;
        const double middle = positionOf(run, "car_1", 59).x;
        QVERIFY(std::abs(middle - lastGreen) < carLength / 2 && middle + carLength / 2 < lastGreen + 3.2);
        COMPARE_NEAR(positionOf(run, "car_1").x, parkedAtEnd, 0.02);
    }

    void theyObeySigns_data()
    {
        QTest::addColumn<QByteArray>("aspect");
        QTest::addColumn<double>("x");
        QTest::addColumn<double>("y");
        QTest::newRow("down") << QByteArray("down") << parkedAtEnd << 0.0;
        QTest::newRow("left") << QByteArray("down_left") << parkedAtEnd << 3.0;
        QTest::newRow("right") << QByteArray("down_right") << parkedAtEnd << -3.0;
    }

    void theyObeySigns()
    {
        const QFETCH(QByteArray, aspect);
        const QFETCH(double, x);
        const QFETCH(double, y);
        const QByteArrayList lanes{laneAt("left", 3, isOpen), laneAt("a", 0, isOpen),
                                   laneAt("right", -3, isOpen)};
        const QByteArray onTheWay =
            QString(R"({"id": "s", "type": "sign", "lane": "a", "position": [60, 0, 0], "aspect": "%1"})")
                .arg(aspect)
                .toUtf8();
        const QByteArray inLane = R"({"id": "car", "type": "vehicles", "class": "Car", "lane": "a"})";
        const Vec3 passed = positionOf(drive(lanes + QByteArrayList{onTheWay, inLane}), "car_1");
        COMPARE_NEAR((passed - Vec3{x, y, 0}).length(), 0, 0.02);

        // The middle lane's LEDs reach farthest into the ellipse, so its sign is the one that is read.
        const QByteArray atTheStart =
            QString(R"("commands": [{"type": "set_sign", "sign": "a", "aspect": "%1"}])")
                .arg(aspect)
                .toUtf8();
        const Vec3 entered = positionOf(
            drive(lanes + QByteArrayList{oneCar}, R"("drivers": {"view_width_m": 9})", atTheStart), "car_1");
        COMPARE_NEAR((entered - Vec3{x, y, 0}).length(), 0, 0.02);
    }

    void aCrossStopsThem()
    {
        const QByteArray cross =
            R"({"id": "s", "type": "sign", "lane": "a", "position": [60, 0, 0], "aspect": "cross"})";
        const double front =
            positionOf(drive({laneAt("a", 0, isOpen), cross, oneCar}), "car_1").x + carLength / 2;
        QVERIFY(front < 60 && front > 59);
    }

    void theyKeepOutOfLanesThatAreTooLowOrFull()
    {
        const QByteArray beam = R"({"id": "z", "type": "zone", "position": [51, 0, 0], "size": [0.2, 3]})";
        const QByteArray bus = R"({"id": "bus", "type": "vehicles", "class": "Bus"})";
        COMPARE_NEAR(
            positionOf(drive({laneAt("a", 0, isOpen), laneAt("b", 6, isOpen), beam, bus}), "bus_1").y, 6,
            1e-9);

        // Twelve cars fill a lane of 60 m.
        const FinishedRun run =
            drive({laneAt("a", 0, isOpen),
                   R"({"id": "car", "type": "vehicles", "class": "Car", "count": 13, "interval_s": 8})"},
                  {}, {});
        QCOMPARE(run.summary.metrics.at("vehicles_on_board"), 12.0);
    }

    void aFastDriverMatchesTheSpeedOfASlowOne()
    {
        const FinishedRun run = drive(
            {laneAt("a", 0, isOpen),
             R"({"id": "slow", "type": "vehicles", "class": "Car", "speed_mps": 1.5})",
             R"({"id": "fast", "type": "vehicles", "class": "Car", "speed_mps": 8, "check_in_s": 15})"});
        COMPARE_NEAR(positionOf(run, "fast_1", 41).x - positionOf(run, "fast_1", 40).x, 1.5, 0.01);
        QCOMPARE(firstPenetration(run, 0.1), QString());
    }

    void aHaltLastsItsTimeAndTheSpeedCanChange()
    {
        const FinishedRun run = drive(
            {laneAt("a", 0, isOpen),
             R"({"id": "car", "type": "vehicles", "class": "Car", "lane": "a", "halts": [[40, 0]], "halt_s": 10})"},
            {}, R"("commands": [{"type": "set_speed", "speed_mps": 2, "at_s": 10}])");
        COMPARE_NEAR(positionOf(run, "car_1", 2).x, 20 - carLength / 2 + 10, 1e-6);
        COMPARE_NEAR(positionOf(run, "car_1", 6).x, 40, 0.01);
        COMPARE_NEAR(positionOf(run, "car_1", 15).x, 40, 0.01);
        COMPARE_NEAR(positionOf(run, "car_1", 21).x - positionOf(run, "car_1", 20).x, 2, 1e-6);
    }

    void aStrayTakesTheLaneBeside()
    {
        const FinishedRun run =
            drive({laneAt("a", 0, isOpen), laneAt("b", -3, R"("classes": "Bus")"), oneCar},
                  R"("drivers": {"wrong_lane_percent": 100})");
        COMPARE_NEAR(positionOf(run, "car_1").y, -3, 1e-9);
        QCOMPARE(eventsOf(run, "wrong_lane").size(), 1U);
        QCOMPARE(run.summary.metrics.at("misplaced"), 1.0);
    }

    void theyStopForPeopleAndWalls()
    {
        const QByteArray inLane = R"({"id": "car", "type": "vehicles", "class": "Car", "lane": "a"})";
        const QByteArray person =
            R"({"id": "p", "type": "person", "points": [[50, 0], [50, 10]], "start_s": 30})";
        const FinishedRun run = drive({laneAt("a", 0, isOpen), person, inLane});
        QVERIFY(positionOf(run, "car_1", 29).x + carLength / 2 < 49);
        COMPARE_NEAR(positionOf(run, "car_1").x, parkedAtEnd, 0.02);

        const QByteArray wall = R"({"id": "w", "type": "wall", "points": [[50, -5], [50, 5]]})";
        COMPARE_NEAR(positionOf(drive({laneAt("a", 0, isOpen), wall, inLane}), "car_1").x + carLength / 2,
                     49.85, 0.01);
    }

    void aLoadingThatJamsSaysSo()
    {
        const QByteArray wall = R"({"id": "w", "type": "wall", "points": [[50, -5], [50, 5]]})";
        const FinishedRun run = drive({laneAt("a", 0, isOpen), wall,
                                       R"({"id": "car", "type": "vehicles", "class": "Car", "count": 12})"});
        const std::vector<Event> stuck = eventsOf(run, "stuck");
        VERIFY_CONTAINS(stuck.at(0).text, "car_1 at x 47.6 m, y 0.0 m: a wall");
        QCOMPARE(run.summary.metrics.at("loading_complete"), 0.0);
        QCOMPARE(drive({laneAt("a", 0, isOpen), oneCar}).summary.metrics.at("loading_complete"), 1.0);
    }

    void oneWhoCannotStopInTimeCollides()
    {
        const QByteArray fast =
            R"({"id": "car", "type": "vehicles", "class": "Car", "speed_mps": 12, "check_in_s": 1})";
        // At the door, it finds no green lane.
        QCOMPARE(drive({laneAt("a", 0), fast}).summary.metrics.at("collisions"), 0.0);
        // One that is put into a lane just ahead of it leaves it no room.
        const FinishedRun run = drive(
            {laneAt("a", 0, isOpen), fast,
             R"({"id": "late", "type": "vehicles", "class": "Car", "lane": "a", "speed_mps": 0.5, "check_in_s": 2.1})"});
        QCOMPARE(run.summary.metrics.at("collisions"), 1.0);
        QCOMPARE(firstPenetration(run, 0.1), QString());
    }

    void throughLanesLeadToOthersAndOut()
    {
        const QByteArray aisle =
            R"({"id": "aisle", "type": "lane", "use": "through", "open": true, "points": [[2, 0], [8, 0]]})";
        const QByteArray inAisle = R"({"id": "car", "type": "vehicles", "class": "Car", "lane": "aisle"})";
        COMPARE_NEAR(positionOf(drive({aisle, laneAt("a", 3, isOpen), inAisle}), "car_1").y, 3, 1e-9);
        const FinishedRun run = drive({laneAt("a", 0, R"("open": true, "use": "through")"), oneCar});
        QCOMPARE(run.summary.metrics.at("most_vehicles_on_board"), 1.0);
        QCOMPARE(run.summary.metrics.at("vehicles_on_board"), 0.0);
    }

    void nobodyPassesThroughAnythingWhateverTheSignals()
    {
        for (int seed = 1; seed <= 12; ++seed) {
            Random random(seed, "signals");
            QByteArrayList objects{
                R"({"id": "p", "type": "pillar", "position": [30, 1.7, 0], "count": 4})",
                R"({"id": "w", "type": "wall", "points": [[10, -8], [30, -5.2], [60, -5.2]]})",
                R"({"id": "walker", "type": "person", "points": [[14, -6], [16, 9]]})",
                R"({"id": "rig", "type": "vehicles", "class": "VehLH", "count": 3, "jitter_s": 60})",
                R"({"id": "car", "type": "vehicles", "class": "Car", "count": 12, "jitter_s": 60})",
                R"({"id": "bike", "type": "vehicles", "class": "MCYCLE", "count": 4, "jitter_s": 60})"};
            QByteArrayList commands;
            for (int lane = 0; lane < 4; ++lane)
                objects.append(laneAt('l' + QByteArray::number(lane), 3.4 * (lane - 1), isOpen));
            for (int i = 0; i < 40; ++i) {
                const QString start = QString(R"({"at_s": %1, )").arg(random.uniform(0, 100));
                const QString lane = QString("l%1").arg(random.below(4));
                const QStringList choices{
                    QString(R"("type": "set_lane", "lane": "%1", "open": %2})")
                        .arg(lane, random.chance(0.7) ? "true" : "false"),
                    QString(R"("type": "set_led", "led": "%1_%2"})").arg(lane).arg(1 + random.below(18)),
                    QString(R"("type": "set_sign", "sign": "%1", "aspect": "down_left"})").arg(lane)};
                commands.append((start + choices.at(static_cast<int>(random.below(3)))).toUtf8());
            }
            const FinishedRun run = drive(
                objects,
                R"("drivers": {"speed_spread_percent": 40, "stopping_percent": 20, "wrong_lane_percent": 20})",
                "\"seed\": " + QByteArray::number(seed) + ", \"commands\": [" + commands.join(',') + ']');
            QVERIFY(run.summary.metrics.at("vehicles_on_board") >= 3);
            QCOMPARE(firstPenetration(run, 0.2), QString());
        }
    }
};

SIMWRIGHT_SUITE(DriversTest)
#include "DriversTest.moc"
