#include "racing/track/InstalledTracks.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

/// JSON with single quotes.
QJsonObject objectOf(QByteArray text)
{
    return parseObject(text.replace('\'', '"'));
}

/// `world` and `rest` are the insides of JSON objects. `rest` replaces what it names.
FinishedRun race(const QByteArray& world, const QByteArray& rest = {})
{
    QJsonObject settings = objectOf('{' + world + '}');
    settings["type"] = "racing";
    QJsonObject scenario = objectOf(
        "{'format': 1, 'duration_s': 3600, 'strategies': [{'id': 'car1', 'type': 'simple_driver'}]}");
    scenario["world"] = settings;
    const QJsonObject more = objectOf('{' + rest + '}');
    for (const QString& key : more.keys())
        scenario[key] = more[key];
    return runScenario(scenario);
}

constexpr const char* twoCars = "'strategies': [ {'id': 'slow', 'type': 'simple_driver', 'max_speed_kmh': "
                                "20}, {'id': 'fast', 'type': 'simple_driver'}]";

bool hasTrack(const QString& name)
{
    const std::vector<racing::InstalledTrack> tracks = racing::installedTracks();
    return std::ranges::find(tracks, name, &racing::InstalledTrack::name) != tracks.end();
}

QList<QByteArrayList> rowsOf(const QString& file)
{
    QList<QByteArrayList> rows;
    for (const QByteArray& line : contentsOf(file).trimmed().split('\n'))
        rows.append(line.trimmed().split(','));
    return rows;
}

} // namespace

class RacingWorldTest : public QObject {
    Q_OBJECT

private slots:
    void metricsAgreeWithTheTelemetry()
    {
        const FinishedRun run = race("'track': 'oval', 'fitness': {'laps': 7, 'top_speed_kmh': 0.5}");
        const auto& metrics = run.summary.metrics;
        QCOMPARE(metrics.at("car1.laps"), 2.0);
        const double time = metrics.at("car1.total_time_s");
        COMPARE_NEAR(metrics.at("car1.lap1_s") + metrics.at("car1.lap2_s"), time, 1e-9);
        // The countdown takes a second, and the line is crossed within the last tick.
        COMPARE_NEAR(toSeconds(run.summary.simTime), time + 1, 0.025);
        COMPARE_NEAR(metrics.at("car1.distance_m"), 2 * metrics.at("track_length_m") + 25, 1.5);

        const Signal& speed = run.channel("car1.speed");
        double top = 0;
        for (std::size_t i = 0; i < speed.size(); ++i)
            top = std::max(top, speed.value(i, 0));
        QCOMPARE(metrics.at("car1.ticks"), static_cast<double>(speed.size() - 1));
        COMPARE_NEAR(metrics.at("car1.fitness"), 14 + top / 2 - time, 1e-9);
        QVERIFY(run.warnings.empty());
    }

    void whatIsWatchedChangesNoResult()
    {
        const auto timeWith = [](const QByteArray& more, const QByteArray& rest = {}) {
            return race("'track': 'dirt', 'laps': 1, " + more, rest).summary.metrics.at("car1.total_time_s");
        };
        const double plain = timeWith("'telemetry': 'off', 'analysis': {'enabled': false}");
        QCOMPARE(timeWith("'telemetry': 'full'"), plain);
        // A command between two ticks splits the step.
        QCOMPARE(timeWith("'telemetry': 'basic'", "'commands': [{'type': 'next_race', 'at_s': 5.0033}]"),
                 plain);
    }

    void lengthsComeInLapsMetresAndTicks()
    {
        const double lap = race("'track': 'oval', 'ticks': 1").summary.metrics.at("track_length_m");
        const FinishedRun run = race("'track': 'oval', 'laps': 1, 'races': [{'ticks': 300}, {'distance_m': " +
                                     QByteArray::number(lap + 1) + "}, {'track': 'dirt'}]");
        const auto& metrics = run.summary.metrics;
        QCOMPARE(metrics.at("car1.race1.ticks"), 300.0);
        QCOMPARE(metrics.at("car1.race2.laps"), 2.0);
        QCOMPARE(metrics.at("car1.race3.laps"), 1.0);
        QCOMPARE(metrics.at("car1.laps"), 3.0);
        QCOMPARE(metrics.at("car1.unfinished"), 0.0);
    }

    void theEarlyStopRetiresOneCarAndCostsItFitness()
    {
        const FinishedRun run = race("'track': 'oval', 'laps': 1, 'grid_rotation': 'every_slot', "
                                     "'early_stop': {'ticks': 500, 'min_distance_m': 70}",
                                     twoCars);
        const auto& metrics = run.summary.metrics;
        QCOMPARE(metrics.at("races"), 2.0);
        QCOMPARE(metrics.at("slow.ticks"), 1000.0);
        QCOMPARE(metrics.at("slow.unfinished"), 2.0);
        QCOMPARE(metrics.at("fast.race2.position"), 1.0);
        QVERIFY(metrics.at("slow.total_time_s") < metrics.at("fast.total_time_s"));
        QVERIFY(metrics.at("slow.fitness") < metrics.at("fast.fitness"));
    }

    void aRestartedRaceDoesNotCount()
    {
        const QByteArray world = "'track': 'oval', 'laps': 1";
        const FinishedRun run = race(world, "'commands': [{'type': 'drive', 'at_s': 9, 'restart': true}]");
        QCOMPARE(run.summary.metrics.at("restarts"), 1.0);
        QCOMPARE(run.summary.metrics.at("races"), 1.0);
        QCOMPARE(run.summary.metrics.at("car1.total_time_s"),
                 race(world).summary.metrics.at("car1.total_time_s"));
    }

    void anUnknownTrackCostsOneRace()
    {
        const FinishedRun run = race("'laps': 1, 'races': [{'track': 'nowhere'}, {'track': 'oval'}]");
        QCOMPARE(run.warnings.size(), 1U);
        QCOMPARE(run.warnings[0].place, "world.races.0.track");
        QCOMPARE(run.summary.failures.size(), 1);
        VERIFY_CONTAINS(run.summary.failures[0], "race 1 on nowhere");
        QCOMPARE(run.summary.metrics.at("failed_races"), 1.0);
        QCOMPARE(run.summary.metrics.at("car1.race2.laps"), 1.0);
    }

    void saysWhenTheDurationCutsARaceShort()
    {
        const FinishedRun run = race("'track': 'oval'", "'duration_s': 5");
        QCOMPARE(run.warnings.at(0).place, "duration_s");
        QCOMPARE(run.summary.metrics.at("car1.unfinished"), 1.0);
    }

    void refusesWhatCannotBeRaced()
    {
        const auto error = [](const QByteArray& world, const QByteArray& rest = {}) {
            return inputErrorOf([&] { race(world, rest); });
        };
        VERIFY_CONTAINS(error("'track': 'nowhere'"), "world.track: ");
        VERIFY_CONTAINS(error({}, "'strategies': []"), "needs a driver");
        VERIFY_CONTAINS(error("'robots': [{'id': 'a'}]"), "only with the engine torcs");
        VERIFY_CONTAINS(error("'robots': [{'id': 'a', 'module': '../x', 'role': 'reference'}]"),
                        "robots.a.module");
        VERIFY_CONTAINS(error("'robots': [{'id': 'car1', 'role': 'reference'}]"), "another car");
        VERIFY_CONTAINS(error({}, "'commands': [{'type': 'drive', 'car': 'car9'}]"), "no driver 'car9'");
        VERIFY_CONTAINS(error({}, "'commands': [{'type': 'next_race', 'race': 2}]"), "ends at 1");
        QByteArrayList eleven;
        for (int car = 0; car < 11; ++car)
            eleven.append("{'type': 'simple_driver', 'id': 'c" + QByteArray::number(car) + "'}");
        VERIFY_CONTAINS(error({}, "'strategies': [" + eleven.join(',') + ']'), "at most 10");
    }

    void aFastSensorSeesSmoothMotion()
    {
        const FinishedRun run =
            race("'track': 'oval', 'ticks': 1500",
                 "'sensors': [ {'id': 'gps', 'type': 'gps', 'mount': 'car1', 'rate_hz': 500}, {'id': "
                 "'lidar', 'type': 'lidar', 'mount': 'car1_front', 'rate_hz': 1, 'max_range_m': 60}]");
        const Signal& gps = run.channel("gps.position");
        const Signal& speed = run.channel("car1.speed");
        QVERIFY(gps.size() > 15'000);
        for (std::size_t i = 2500; i < gps.size(); ++i) {
            const double step =
                std::hypot(gps.value(i, 0) - gps.value(i - 1, 0), gps.value(i, 1) - gps.value(i - 1, 1));
            COMPARE_NEAR(step * 500 * 3.6, speed.value(speed.countUpTo(gps.time(i)) - 1, 0), 5);
        }
        const Signal& scan = run.channel("lidar.scan");
        QVERIFY(std::ranges::count_if(scan.values(scan.size() - 1), isValue) > 20);
    }

    void recordedTorcsTelemetryOverlaysARun()
    {
        REQUIRE_DATA(telemetry, "racing/telemetry-simpledriver-michigan.csv");
        if (!hasTrack("michigan"))
            QSKIP("TORCS's tracks are not installed");
        const FinishedRun run =
            race("'track': 'michigan', 'laps': 1",
                 "'logs': [{'id': 'torcs', 'offset_s': 1, 'file': '" + telemetry.toUtf8() +
                     "', 'pairs': [{'id': 'way', 'real': 'distRaced', 'sim': 'car1.dist_raced'}]}]");
        QVERIFY(run.summary.metrics.at("compare.way.rmse") < 0.03 * run.summary.metrics.at("track_length_m"));
    }

    void theSweepMatchesRealTorcs()
    {
        REQUIRE_DATA(measured, "racing/simpledriver-sweep-7x7.csv");
        if (!hasTrack("michigan") || !hasTrack("g-track-3"))
            QSKIP("TORCS's tracks are not installed");
        const Scratch scratch;
        const ProgramResult result = runCli({"study", sourcePath("scenarios/racing/tti-sweep.study.json"),
                                             "--out", scratch.path("out"), "--json"});
        QVERIFY2(result.status == 0, qPrintable(result.err));
        const QJsonObject best = result.json()["best"].toObject()["parameters"].toObject();
        QCOMPARE(best["max_speed_kmh"].toDouble(), 172.5);
        QCOMPARE(best["max_speed_dist_m"].toDouble(), 59.5);

        const QList<QByteArrayList> ours = rowsOf(scratch.path("out/results.csv"));
        const auto cell = [&](const QByteArrayList& row, const char* name) {
            return row.value(ours[0].indexOf(name)).toDouble();
        };
        int compared = 0;
        for (const QByteArrayList& real : rowsOf(measured).mid(1)) {
            for (const QByteArrayList& row : ours.mid(1)) {
                if (cell(row, "max_speed_kmh") != real[1].toDouble() ||
                    cell(row, "max_speed_dist_m") != real[2].toDouble())
                    continue;
                const char* race =
                    real[0] == "michigan" ? "car1.race1.total_time_s" : "car1.race2.total_time_s";
                COMPARE_NEAR(cell(row, race) / real[4].toDouble(), 1, 0.03);
                ++compared;
            }
        }
        QCOMPARE(compared, 98);
    }
};

SIMWRIGHT_SUITE(RacingWorldTest)
#include "RacingWorldTest.moc"
