#include "core/logs/ChannelStatistics.h"
#include "core/logs/CsvExport.h"
#include "core/record/RecordingWriter.h"
#include "core/record/Snapshot.h"
#include "core/run/Opening.h"
#include "tests/core/host/Toy.h"
#include "tests/support/Suite.h"

#include <QBuffer>

#include <future>

using namespace simwright;
using namespace simwright::testing;
using namespace std::chrono_literals;

namespace {

/// One probe that stands 100 m from the wall, for 20,001 samples.
FinishedRun runWithErrors(const QByteArray& errors)
{
    return runToy(
        R"("duration_s": 20, "sensors": [{"id": "s", "type": "probe", "rate_hz": 1000, "errors": {)" +
        errors + "}}]");
}

std::vector<double> valuesOf(const Signal& signal)
{
    std::vector<double> values(signal.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = signal.value(i);
    return values;
}

double rmsAbout(const std::vector<double>& values, double centre)
{
    double sum = 0;
    for (const double value : values)
        sum += (value - centre) * (value - centre);
    return std::sqrt(sum / static_cast<double>(values.size()));
}

template <class Predicate>
double shareOf(const std::vector<double>& values, Predicate predicate)
{
    return static_cast<double>(std::ranges::count_if(values, predicate)) / static_cast<double>(values.size());
}

QString failureOf(const QByteArray& members)
{
    try {
        runToy(members);
    } catch (const InputError&) {
        return "taken for bad input";
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

RunSummary runToEnd(Simulation& simulation)
{
    while (!simulation.isOver())
        simulation.tick();
    return simulation.finish();
}

const QByteArray noisyFleet = R"("sensors": [{"id": "s", "type": "probe", "mount": "cart*",
    "errors": {"noise_sd": 0.1, "dropout_share": 0.1}}])";

} // namespace

class RunTest : public QObject {
    Q_OBJECT

private slots:
    void aFastSensorSeesMotionWithinASlowStep()
    {
        const FinishedRun run =
            runToy(R"("duration_s": 3, "sensors": [{"id": "s", "type": "probe", "mount": "cart1",
            "rate_hz": 30, "phase_s": 0.01, "latency_s": 0.25}])");
        const Signal& range = run.channel("s.range");
        QCOMPARE(range.size(), 83);
        for (std::size_t i = 0; i < range.size(); ++i) {
            const double fired = 0.01 + static_cast<double>(i) / 30;
            COMPARE_NEAR(toSeconds(range.time(i)), fired + 0.25, 1e-9);
            COMPARE_NEAR(run.channel("s.range.true").value(i), 100 - 2 * fired, 1e-8);
            // The bias is the mount's default.
            COMPARE_NEAR(range.value(i), 100.5 - 2 * fired, 1e-8);
        }
    }

    void errorsHaveTheirStatedSize()
    {
        const auto readings = [](const QByteArray& errors) {
            return valuesOf(runWithErrors(errors).channel("s.range"));
        };
        QCOMPARE(readings(R"("scale": 1.1, "bias": -3)").back(), 107.0);
        QCOMPARE(readings(R"("bias": 0.26, "quantum": 0.1)").back(), 100.3);

        const std::vector<double> noisy = readings(R"("noise_sd": 0.3, "noise_share": 0.004)");
        COMPARE_NEAR(rmsAbout(noisy, 100), 0.5, 0.01);
        COMPARE_NEAR(shareOf(noisy, [](double value) { return std::abs(value - 100) < 0.5; }), 0.6827, 0.012);

        std::vector<double> steps = readings(R"("drift_sd": 2)");
        std::adjacent_difference(steps.begin(), steps.end(), steps.begin());
        COMPARE_NEAR(rmsAbout({steps.begin() + 1, steps.end()}, 0), 2 * std::sqrt(0.001), 0.002);

        const std::vector<double> spoilt =
            readings(R"("outlier_share": 0.2, "outlier_min": 1, "outlier_max": 5, "dropout_share": 0.1)");
        COMPARE_NEAR(shareOf(spoilt, isNotSent), 0.1, 0.008);
        COMPARE_NEAR(shareOf(spoilt, [](double value) { return value >= 1 && value < 3; }), 0.09, 0.008);
        QCOMPARE(runWithErrors(R"("bias": 4, "noise_sd": 1)").channel("s.seen").value(9), 1.0);
    }

    void keepsNoReturnAndNotSentApart()
    {
        const FinishedRun run = runToy(
            R"("duration_s": 0.2, "commands": [{"type": "set_fault", "at_s": 0.15, "sensor": "s", "fault": "dead"}],
            "sensors": [{"id": "s", "type": "probe", "rotation_deg": [0, 0, 180], "errors": {"noise_sd": 1}}])");
        QBuffer csv;
        csv.open(QIODevice::WriteOnly);
        writeSignalsCsv(csv,
                        {{run.record->store().signal("s.range")}, {run.record->store().signal("s.seen")}});
        QCOMPARE(csv.data(), "time_s,s.range (m),s.seen\n0.0,inf,0\n0.1,inf,0\n0.2,,\n");
    }

    void aStuckSensorRepeatsItsLastReading()
    {
        const FinishedRun run =
            runToy(R"("sensors": [{"id": "s", "type": "probe", "mount": "cart1"}], "commands": [
            {"type": "set_fault", "at_s": 2, "sensor": "s", "fault": "stuck"}, {"type": "set_fault", "at_s": 5, "sensor": "s"}])");
        QCOMPARE(run.channel("s.range").value(50), 96.5);
        QCOMPARE(run.channel("s.range").value(60), 88.5);
    }

    void repeatsExactlyOnAnyThreadAndWhateverIsKept()
    {
        Resources resources(toyRegistry());
        const auto digest = [&](const QByteArray& members, bool keepAll) {
            Simulation simulation(toyScenario(members), resources, {keepAll});
            return runToEnd(simulation).digest;
        };
        auto parallel = std::async(std::launch::async, digest, noisyFleet, false);
        const QString first = digest(noisyFleet, true);
        QCOMPARE(parallel.get(), first);
        QVERIFY(digest(noisyFleet + R"(, "seed": 2)", true) != first);
    }

    void addingASensorChangesNoOther()
    {
        const QByteArray noisy = R"({"id": "s", "type": "probe", "errors": {"noise_sd": 1}})";
        const FinishedRun both =
            runToy(R"("sensors": [{"id": "a", "type": "probe", "errors": {"noise_sd": 1}}, )" + noisy + ']');
        QCOMPARE(valuesOf(runToy(R"("sensors": [)" + noisy + ']').channel("s.range")),
                 valuesOf(both.channel("s.range")));
        QVERIFY(valuesOf(both.channel("a.range")) != valuesOf(both.channel("s.range")));
    }

    void sensorsComeAndGoWithTheirMounts()
    {
        const FinishedRun run =
            runToy(R"("sensors": [{"id": "s", "type": "probe", "mount": "cart*", "rate_hz": 1}],
            "commands": [{"type": "add_cart", "at_s": 4}, {"type": "remove_cart", "at_s": 6}])");
        QCOMPARE(run.channel("s@cart1.range").size(), 7);
        QCOMPARE(run.channel("s@cart2.range").size(), 11);
        QCOMPARE(toSeconds(run.channel("s@cart3.range").time(0)), 5.0);
        QCOMPARE(snapshotAt(*run.record, 5s).sensors.size(), 3);
        QCOMPARE(snapshotAt(*run.record, 7s).sensors.size(), 2);
    }

    void aStrategyActsOnReadings()
    {
        const FinishedRun run =
            runToy(R"("duration_s": 60, "sensors": [{"id": "s", "type": "probe", "mount": "cart1"}],
            "strategies": [{"id": "p", "type": "steady", "speed_mps": 3}])");
        QCOMPARE(run.summary.metrics.at("distance_m"), 21.0);
        QCOMPARE(toSeconds(runToy(R"("duration_s": 600)").summary.simTime), 45.0);
    }

    void aFailureNamesThePlugin()
    {
        VERIFY_CONTAINS(failureOf(R"("sensors": [{"id": "s", "type": "probe", "fail_at_s": 1}])"),
                        "sensor plugin 'probe' failed: the lens fell off");
        VERIFY_CONTAINS(failureOf(R"("strategies": [{"id": "p", "type": "steady", "speed_mps": -1}])"),
                        "strategy p (steady): a cart cannot reverse");
        VERIFY_CONTAINS(
            inputErrorOf([] { runToy(R"("sensors": [{"id": "s", "type": "probe", "mount": "cart3"}])"); }),
            "sensors.s.mount: there is no mount 'cart3'; did you mean 'cart1'");
    }

    void previewShowsWhatItCanOfABrokenScenario()
    {
        Resources resources(toyRegistry());
        const Preview preview = previewOf(
            toyScenario(
                R"("sensors": [{"id": "a", "type": "absent"}, {"id": "b", "type": "probe", "mount": "none"},
            {"id": "c", "type": "probe", "position": [40, 0, 0], "rate_hz": -1, "errors": {"noise_sd": 9}}])"),
            resources);
        QCOMPARE(preview.problems.size(), 3);
        const Snapshot snapshot = snapshotAt(*preview.record, {});
        QCOMPARE(snapshot.sensors.size(), 1);
        QCOMPARE(snapshot.sensors[0].reading, "60 m");
        // It declares no field of view, so its own ray stands for one.
        QCOMPARE(preview.record->read(
                     [](const Catalog& catalog) { return catalog.sensors[0].fieldOfView.size(); }),
                 1);
    }

    void aRecordingHoldsTheRunAndRepeatsItsLiveCommands()
    {
        const Scratch folder;
        const QString file = folder.path("run.swrun");
        Resources resources(toyRegistry());
        const Scenario scenario = toyScenario(noisyFleet + R"(, "duration_s": 50)");
        Simulation simulation(scenario, resources, {true});
        RecordingWriter writer(file, scenario.json, simulation.record());
        for (int tick = 0; tick < 3; ++tick)
            simulation.tick();
        writer.flush();
        simulation.command({{"type", "remove_cart"}});
        const RunSummary summary = runToEnd(simulation);
        writer.finish(summary);

        const Recording recording = readRecording(file);
        QCOMPARE(recording.summary->metrics, summary.metrics);
        for (const SignalPtr& original : simulation.record()->store().all()) {
            const Signal& copy = *recording.record->store().find(original->info().name);
            QCOMPARE(copy.size(), original->size());
            for (std::size_t i = 0; i < copy.size(); ++i) {
                QCOMPARE(copy.time(i).count(), original->time(i).count());
                QCOMPARE(std::bit_cast<quint64>(copy.value(i)), std::bit_cast<quint64>(original->value(i)));
            }
        }
        const Snapshot replayed = snapshotAt(*recording.record, 7500ms);
        QCOMPARE(replayed.shapes.size(), snapshotAt(*simulation.record(), 7500ms).shapes.size());
        QCOMPARE(replayed.sensors.size(), 1);
        COMPARE_NEAR(replayed.sensors[0].pose.position.x, 15, 1e-9);
        QCOMPARE(recording.record->read([](const Catalog& catalog) { return catalog.events.at(0).kind; }),
                 "arrived");

        HostServices services(resources);
        Simulation again(openScenario(file, {}, services), resources);
        QCOMPARE(runToEnd(again).digest, summary.digest);

        Random random(1, "damage");
        const QByteArray whole = contentsOf(file);
        int refused = 0;
        for (int trial = 0; trial < 60; ++trial) {
            QByteArray damaged = whole;
            for (int i = 0; i < 20; ++i)
                damaged[static_cast<qsizetype>(random.below(whole.size()))] =
                    static_cast<char>(random.next());
            const QString copy = folder.write("damaged.swrun", damaged);
            refused +=
                inputErrorOf([&] { snapshotAt(*readRecording(copy).record, 2s); }).contains("damaged.swrun")
                    ? 1
                    : 0;
        }
        QVERIFY(refused > 40);
    }

    void aStreamSortsAndSpillsWithoutLoss()
    {
        const Scratch folder;
        Stream stream({{.name = "pair", .width = 2}}, folder.path());
        Random random(1, "times");
        std::vector<std::pair<Time::rep, double>> expected;
        for (int i = 0; i < 300'000; ++i) {
            const auto& [time, value] = expected.emplace_back(random.below(50'000), i);
            stream.append(Time(time), std::array{value, -value});
        }
        stream.sortByTime();
        std::ranges::sort(expected);
        for (std::size_t i = 0; i < expected.size(); ++i)
            QVERIFY(stream.time(i).count() == expected[i].first && stream.row(i)[1] == -expected[i].second);
    }
};

SIMWRIGHT_SUITE(RunTest)
#include "RunTest.moc"
