#include "Stage.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

using namespace simwright;
using namespace simwright::testing;

namespace {

const Outline motorcycle{{0, 0.55}, {0.5, 1.1}, {0.9, 1.5}, {1.2, 1.5}, {1.5, 0.85}, {2, 0.8}};
const Outline bicycle{{0, 0.5}, {0.5, 1}, {0.8, 1.7}, {1, 1.7}, {1.3, 0.9}, {1.8, 0.55}};
const Outline person{{0, 1.45}, {0.1, 1.75}, {0.2, 1.75}, {0.3, 1.45}};

bool passesDetectionTest(const FinishedRun& run)
{
    bool isRight = metric(run, "vehicles_counted") == 6;
    for (int sensor = 1; sensor <= 6; ++sensor) {
        const QString name = QStringLiteral(".S%1.").arg(sensor);
        const double passages = sensor % 3 == 0 ? 6 : 0;
        isRight = isRight && metric(run, "detect" + name + "length") == passages &&
                  metric(run, "detect" + name + "shape") == passages &&
                  metric(run, "detect" + name + "stopped") == metric(run, "truth" + name + "stopped");
    }
    return isRight;
}

/// By the command line, which keeps none of the readings.
QJsonObject fullShipMetrics(const QStringList& settings)
{
    QStringList arguments{"run", "--json", sourcePath("scenarios/cardeck/full-ship.sim.json")};
    for (const QString& setting : settings)
        arguments << "--set"
                  << "world." + setting;
    return runCli(arguments).json()["metrics"].toObject();
}

} // namespace

class DetectorTest : public QObject {
    Q_OBJECT

private slots:
    void theSevenTestsPass_data()
    {
        QTest::addColumn<int>("number");
        for (int number = 1; number <= 7; ++number)
            QTest::addRow("%d", number) << number;
    }

    void theSevenTestsPass()
    {
        QFETCH(int, number);
        QJsonObject scenario = shipped(QStringLiteral("detection-%1").arg(number));
        int passed = 0;
        for (int seed = 1; seed <= 100; ++seed) {
            scenario["seed"] = seed;
            const FinishedRun run = runShipped(scenario);
            QVERIFY(run.warnings.empty());
            QCOMPARE(metric(run, "truth.S3.passages"), 6);
            QCOMPARE(metric(run, "truth.S3.stopped") > 0, number == 3);
            QCOMPARE(metric(run, "truth.S3.slow") == 6, number == 1);
            passed += passesDetectionTest(run) ? 1 : 0;
        }
        QVERIFY2(passed >= 95, qPrintable(QString::number(passed)));
    }

    void theFullShipIsCountedIn()
    {
        const QJsonObject metrics = fullShipMetrics({"loading=stern"});
        QVERIFY(metrics["vehicles_on_board"].toInt() >= 400);
        QCOMPARE(metrics["vehicles_counted"], metrics["vehicles_on_board"]);
        QCOMPARE(metrics["vehicles_seen"], metrics["vehicles_on_board"]);
    }

    void theFullShipIsCountedOut()
    {
        const QJsonObject metrics = fullShipMetrics({"unload=true"});
        QVERIFY(metrics["most_vehicles_on_board"].toInt() >= 400);
        QVERIFY(metrics["located_share"].toDouble() >= 0.99);
        QCOMPARE(metrics["vehicles_counted"].toInt(-1), 0);
    }

    void theFullShipIsCountedThroughNoiseAndFailures()
    {
        const QJsonObject metrics = fullShipMetrics({"noise_percent=10", "failed_sensor_percent=5"});
        const double onBoard = metrics["vehicles_on_board"].toDouble();
        QVERIFY(onBoard >= 400);
        COMPARE_NEAR(metrics["vehicles_counted"].toDouble(), onBoard, onBoard / 100);
        // A stuck sensor that hardly any vehicle passes cannot be told from a sound one.
        const int flagged = metrics["sensors_stuck"].toInt() + metrics["sensors_noisy"].toInt() +
                            metrics["sensors_dead"].toInt();
        QVERIFY(flagged <= metrics["sensors_failed_at_start"].toInt());
        QVERIFY(flagged >= 0.85 * metrics["sensors_failed_at_start"].toInt());
    }

    void eachVehicleIsCountedOnce_data()
    {
        QTest::addColumn<std::vector<Actor>>("actors");
        QTest::addColumn<int>("count");
        const auto add = [](const char* name, const std::vector<Actor>& actors, int count) {
            QTest::newRow(name) << actors << count;
        };
        const auto at = [](double y) { return [y](double) { return y; }; };
        const auto swerving = [](double time) { return std::clamp(2 + (time - 7) * 1.2, 2.0, 4.7); };
        add("lane change", {{carOutline, 1.8, driving(3, 5, 58), swerving}}, 1);
        add("two-wheeler's lane change", {{motorcycle, 0.7, driving(3, 5, 57), swerving}}, 1);
        add("straddling",
            {{carOutline, 2.2, driving(3, 5, 58), [](double time) { return std::min(2 + time / 5, 3.35); }}},
            1);
        add("side by side",
            {{carOutline, 1.8, driving(3, 5, 58)}, {carOutline, 1.8, driving(3, 5, 58), at(4.7)}}, 2);

        Outline towing = carOutline;
        towing.insert(towing.end(), {{4.41, 0}, {5.8, 0}, {5.81, 1.9}, {9.5, 1.9}});
        add("trailer gap", {{towing, 1.9, driving(3, 5, 58)}}, 1);
        add("person", {{person, 0.5, driving(1, 1.4, 40)}}, 0);
        add("bicycle", {{bicycle, 0.6, driving(3, 2.2, 58)}}, 1);
        add("quick motorcycle", {{motorcycle, 0.7, driving(3, 8.8, 57)}}, 1);

        std::vector<Actor> queue;
        for (int i = 0; i < 5; ++i) {
            // Each moves up one place a second after the one ahead, and stands 0.6 m behind it.
            const auto x = [i](double time) {
                const double turns = std::max(0.0, time - 2 - i) / 7;
                return std::min(10 * (std::floor(turns) + std::min(1.0, 2 * std::fmod(turns, 1))), 50.0) -
                       5 * i;
            };
            queue.push_back({carOutline, 1.8, x});
        }
        add("stop and go", queue, 5);

        std::vector<Actor> platoon;
        for (int i = 0; i < 5; ++i)
            platoon.push_back({carOutline, 1.8, driving(2 + i * 5.25 / 1.5, 1.5, 50 - 5 * i)});
        add("slow and close", platoon, 5);
    }

    void eachVehicleIsCountedOnce()
    {
        QFETCH(std::vector<Actor>, actors);
        QFETCH(int, count);
        for (const std::uint64_t seed : {0, 1, 2, 3}) {
            const FinishedRun run = Stage{actors, 55, seed > 0 ? 0.03 : 0, seed}.run();
            QCOMPARE(metric(run, "vehicles_counted"), count);
            QCOMPARE(greatestOf(run, "vehicles.counted"), count);
        }
    }

    void aTrackGoesOnFromAThroughLane()
    {
        Stage stage{{{carOutline, 1.8, driving(3, 5, 58)}, {carOutline, 1.8, driving(6, 5, 53)}}};
        stage.lanes = parseObject(R"({"list": [
            {"id": "gate", "type": "door", "position": [-8, 5, 0], "width_m": 3},
            {"id": "drive", "type": "lane", "use": "through", "points": [[0, 2], [16, 2]]},
            {"id": "wall", "type": "wall", "points": [[3, 3.4], [60, 3.4]]},
            {"id": "bay", "type": "lane", "points": [[26, 2], [60, 2]]}]})")["list"]
                          .toArray();
        const FinishedRun run = stage.run();
        QCOMPARE(metric(run, "vehicles_counted"), 2);
        QCOMPARE(metric(run, "vehicles_seen"), 2);
    }

    void failedSensorsAreFlaggedAndMakeNothingUp()
    {
        Random random(1, "fault");
        Stage stage{.duration = 50, .outlierShare = 0.1};
        for (int i = 0; i < 4; ++i)
            stage.actors.push_back({carOutline, 1.8, driving(8 + 4 * i, 5, 59 - 5 * i)});
        stage.fault = [&](const QString& sensor, double time, double metres) {
            if (sensor == "a_3" || sensor == "b_1")
                return 0.9;
            if (sensor == "a_5")
                return 2.4;
            if (sensor == "a_7" || sensor == "b_7" || sensor == "b_8")
                return random.uniform(0, 6.5);
            return sensor == "a_9" && time > 5 ? notSent : metres;
        };
        const FinishedRun run = stage.run();
        QCOMPARE(metric(run, "vehicles_counted"), 4);
        QCOMPARE(greatestOf(run, "vehicles.counted"), 4);
        QCOMPARE(metric(run, "sensors_stuck"), 2);
        QCOMPARE(metric(run, "sensors_noisy"), 3);
        const std::vector<Event> dead = eventsOf(run, "sensor_dead");
        QCOMPARE(dead.size(), 1);
        QCOMPARE(dead[0].item, "sensors.a.row.overrides.9");
        COMPARE_NEAR(toSeconds(dead[0].time), 7.1, 0.11);
    }

    void coldAirMovesTheFloorAndNotTheCount()
    {
        Stage stage{{{carOutline, 1.8, driving(3, 5, 58)}}};
        stage.fault = [](const QString&, double, double metres) { return metres * 1.1; };
        QCOMPARE(metric(stage.run(), "vehicles_counted"), 1);
    }

    void aMissIsAnEventAtItsTime()
    {
        QJsonObject scenario = shipped("detection-2");
        scenario["commands"] =
            QJsonArray{parseObject(R"({"type": "set_fault", "at_s": 28, "sensor": "S6", "fault": "dead"})")};
        scenario["duration_s"] = 60;
        const FinishedRun run = runShipped(scenario);
        const Signal& truth = run.channel("S6.range.true");
        std::size_t arrival = truth.countUpTo(fromSeconds(30));
        while (truth.values(arrival)[0] > 2.3)
            ++arrival;

        const std::vector<Event> misses = eventsOf(run, "miss");
        const auto own = std::ranges::find(
            misses, QString("S6 missed the patterns length, shape (accessible_1)"), &Event::text);
        QVERIFY(own != misses.end());
        QCOMPARE(own->item, "sensors.S6");
        COMPARE_NEAR(toSeconds(own->time), toSeconds(truth.time(arrival)), 0.11);
        COMPARE_NEAR(metric(run, "score.length.recall"), 11.0 / 12, 1e-9);
        COMPARE_NEAR(metric(run, "threshold.score.length.recall"), 11.0 / 12, 1e-9);
    }
};

SIMWRIGHT_SUITE(DetectorTest)
#include "DetectorTest.moc"
