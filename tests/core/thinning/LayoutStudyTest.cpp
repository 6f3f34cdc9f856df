#include "core/scenario/Path.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

#include <QJsonDocument>

#include <bit>

using namespace simwright;
using namespace simwright::testing;

namespace {

/// A floor of 10 by 10 m. Sensor sN sees a disc N dm wide, and tN the same disc. No other two overlap.
QJsonObject discs()
{
    QJsonArray sensors;
    for (const char* prefix : {"s", "t"}) {
        for (const int width : {8, 20, 12, 24, 10, 16}) {
            const int place = static_cast<int>(sensors.size() % 6);
            const int line = place / 3;
            sensors.append(QJsonObject{{"id", prefix + QString::number(width)},
                                       {"type", "ultrasonic"},
                                       {"mount", "world"},
                                       {"position", QJsonArray{place % 3 * 3 - 3, line * 4 - 2, 2}},
                                       {"rotation_deg", QJsonArray{0, 90, 0}},
                                       {"beam_width_m", width / 10.0}});
        }
    }
    QJsonObject scenario =
        parseObject(R"({"duration_s": 0, "world": {"type": "rig", "floor_size": [10, 10]}})");
    scenario["sensors"] = sensors;
    return scenario;
}

double shareOfDiscs(std::initializer_list<double> widths)
{
    double area = 0;
    for (const double width : widths)
        area += pi * width * width / 4;
    return area / 100;
}

ProgramResult runStudy(const QString& file, const Scratch& folder)
{
    return runCli({"study", file, "--out", folder.path("out"), "--jobs", "2", "--json"});
}

/// Of the scenario that the study wrote, in a run of its own.
QJsonObject metricsOfChosen(const Scratch& folder)
{
    return runCli({"run", folder.path("out/best.sim.json"), "--json"}).json()["metrics"].toObject();
}

} // namespace

class LayoutStudyTest : public QObject {
    Q_OBJECT

private slots:
    void coverageIsAMetric()
    {
        const QJsonObject scenario =
            patched(discs(), {{"coverage.enabled", true}, {"sensors.t24.enabled", false}});
        const auto metrics = runScenario(scenario).summary.metrics;
        const double seen = shareOfDiscs({0.8, 1, 1.2, 1.6, 2, 2.4});
        COMPARE_NEAR(metrics.at("coverage.seen_share"), seen, 0.002);
        COMPARE_NEAR(metrics.at("coverage.overlap_share"), seen - shareOfDiscs({2.4}), 0.002);
        COMPARE_NEAR(metrics.at("coverage.blind_m2"), 100 * (1 - seen), 0.2);
        QVERIFY(!runScenario(discs()).summary.metrics.contains("coverage.seen_share"));
        VERIFY_CONTAINS(inputErrorOf([&] {
                            runScenario(patched(scenario, {{"coverage.level", "Attic"}}));
                        }),
                        "coverage.level: there is no level 'Attic'");
    }

    void sensorsFailByChance()
    {
        QJsonObject scenario = parseObject(R"({"duration_s": 0, "world": {"type": "rig"}, "sensors": [
            {"id": "row", "type": "ultrasonic", "mount": "world", "row": {"count": 2000, "to": [9, 0, 0]},
             "errors": {"failure_share": 0.2}}]})");
        const double sent = runScenario(scenario).summary.metrics.at("sensors.row.range.count");
        // Four standard deviations.
        COMPARE_NEAR(sent, 1600, 72);
        scenario["seed"] = 2;
        QVERIFY(runScenario(scenario).summary.metrics.at("sensors.row.range.count") != sent);

        scenario = patched(discs(), {{"coverage.enabled", true},
                                     {"sensors.s24.errors.failure_share", 1},
                                     {"sensors.t24.errors.failure_share", 1}});
        COMPARE_NEAR(runScenario(scenario).summary.metrics.at("coverage.seen_share"),
                     shareOfDiscs({0.8, 1, 1.2, 1.6, 2}), 0.002);
    }

    void theWidestDiscsCoverTheFloor()
    {
        const double widest = shareOfDiscs({1.6, 2, 2.4});
        QJsonObject study = parseObject(R"({"method": "fewest_sensors", "fresh_seeds": 1})");
        study["scenario"] = discs();
        study["constraints"] =
            QJsonArray{QJsonObject{{"metric", "coverage.seen_share"}, {"min", widest - 0.004}}};
        const Scratch folder;
        const ProgramResult result =
            runStudy(folder.write("a.study.json", QJsonDocument(study).toJson()), folder);
        QCOMPARE(result.status, 0);
        const QJsonObject metrics = metricsOfChosen(folder);
        QCOMPARE(metrics["sensor_count"].toInt(), 3);
        COMPARE_NEAR(metrics["coverage.seen_share"].toDouble(), widest, 0.002);
    }

    void aLogIsThinnedAsFarAsBruteForceGoes()
    {
        const QString examples = sourcePath("scenarios/cardeck");
        const QJsonObject garage = parseObject(contentsOf(examples + "/garage-log.sim.json"));
        int fewest = 6;
        for (unsigned mask = 1; mask < 64; ++mask) {
            if (std::popcount(mask) >= fewest)
                continue;
            Patch patch{{"world.replay.use", "readings"}};
            for (int i = 0; i < 6; ++i)
                patch.push_back({QStringLiteral("sensors.S%1.enabled").arg(i + 1), (mask >> i & 1) != 0});
            auto metrics = runScenario(patched(garage, patch), examples).summary.metrics;
            // The event list has 20 vehicles.
            if (metrics["vehicles_seen"] == 20 && metrics["score.length.recall"] >= 0.98 &&
                metrics["score.length.precision"] >= 0.98)
                fewest = std::popcount(mask);
        }
        QVERIFY(fewest >= 2 && fewest < 6);

        const Scratch folder;
        const ProgramResult result = runStudy(examples + "/garage-log.study.json", folder);
        QCOMPARE(result.err, "");
        QCOMPARE(result.json()["failed"].toInt(-1), 0);
        const QJsonObject metrics = metricsOfChosen(folder);
        QCOMPARE(metrics["sensor_count"].toInt(), fewest);
        QCOMPARE(metrics["vehicles_seen"].toInt(), 20);
        QVERIFY(metrics["score.length.recall"].toDouble() >= 0.98);
    }

    // The shipped study of this deck takes minutes. What it finds rests on this.
    void aFewSensorsAtEachLanesMouthLocateTheVehicles()
    {
        QCOMPARE(runCli({"validate", sourcePath("scenarios/cardeck/fewest-sensors.study.json")}).status, 0);
        QJsonObject deck = parseObject(contentsOf(sourcePath("scenarios/cardeck/one-deck.sim.json")));
        for (const QJsonValue row : deck["sensors"].toArray()) {
            const Vec3 start = vec3FromJson(row["row"]["to"]) - Vec3{3 * 3.2, 0, 0};
            deck = patched(deck, {{"sensors." + row["id"].toString() + ".position", toJson(start)}});
        }
        const auto metrics = runScenario(deck).summary.metrics;
        QCOMPARE(metrics.at("sensor_count"), 32);
        QCOMPARE(metrics.at("vehicles_on_board"), 130);
        QVERIFY(metrics.at("located_share") >= 0.98);
    }
};

SIMWRIGHT_SUITE(LayoutStudyTest)
#include "LayoutStudyTest.moc"
