#include "tests/app/study/Studies.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QStringEncoder>

#include <array>
#include <csignal>
#include <map>

using namespace simwright::testing;

namespace {

void addBothKinds()
{
    QTest::addColumn<QByteArray>("keys");
    QTest::newRow("sweep") << sweepKeys;
    QTest::newRow("optimiser") << optimiserKeys;
}

} // namespace

class StudyCommandTest : public QObject {
    Q_OBJECT

private slots:
    void aScenariosChecksDecideTheExitStatus()
    {
        const StudyFolder folder(sweepKeys);
        const auto runWith = [&](const QString& checks) {
            return folder.cli({"run", folder.path("a.sim.json"), "--set", "checks=" + checks, "--json"});
        };
        const ProgramResult kept = runWith(R"([{"metric": "sum", "min": 4, "max": 4}])");
        QCOMPARE(kept.status, 0);
        QCOMPARE(kept.json()["failures"], QJsonArray());

        const ProgramResult broken =
            runWith(R"([{"id": "small", "metric": "sum", "max": 3.999999999},)"
                    R"({"metric": "bowl", "min": 0}, {"metric": "valey", "min": 0}])");
        QCOMPARE(broken.status, 1);
        QCOMPARE(broken.json()["metrics"].toObject()["sum"], 4);
        QCOMPARE(broken.json()["failures"].toArray().size(), 2);
        VERIFY_CONTAINS(broken.err, "check small failed: sum is 4, and must be at most 3.999999999");
        VERIFY_CONTAINS(broken.err, "no metric 'valey'; did you mean 'valley'");

        for (const char* bad : {R"([{"metric": "sum"}])", R"([{"metric": "sum", "min": 2, "max": 1}])",
                                R"([{"metric": "sum", "min": "2"}])", R"([{"max": 1}])"}) {
            const ProgramResult refused = runWith(bad);
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, "a.sim.json: checks.0");
        }
    }

    void eachRowIsTheRunThatItNames()
    {
        const StudyFolder folder(sweepKeys);
        const ProgramResult result = folder.run("out");
        QVERIFY2(result.status == 0 && result.err.isEmpty(), qPrintable(result.err));
        const QJsonValue json = result.json();
        QCOMPARE(json["runs"], 30);
        QCOMPARE(json["failed"], 0);
        QCOMPARE(json["best"]["parameters"]["world.x"], 1);
        QCOMPARE(json["best"]["metrics"]["bowl"], 36);
        QCOMPARE(parseObject(contentsOf(folder.path("out/summary.json"))), result.json());

        const QStringList digests = folder.column("out", "digest");
        QCOMPARE(QSet(digests.begin(), digests.end()).size(), 30);
        QCOMPARE(folder.column("out", "world.x")[13], "4");
        QCOMPARE(folder.column("out", "seed")[13], "2");
        const auto digestOf = [&](const QString& file, const QStringList& options = {}) {
            return folder.cli(QStringList{"run", folder.path(file), "--json"} + options)
                .json()
                .value("digest");
        };
        QCOMPARE(digestOf("a.sim.json", {"--set", "world.x=4", "--seed", "2"}), digests[13]);
        QCOMPARE(folder.cli({"extract", folder.path("out"), "14", "-o", folder.path("14.sim.json")}).status,
                 0);
        QCOMPARE(digestOf("14.sim.json"), digests[13]);
        QCOMPARE(digestOf("out/best.sim.json"), digests[3]);
        QCOMPARE(folder.cli({"extract", folder.path("out"), "31", "-o", folder.path("31.sim.json")}).status,
                 2);
        QCOMPARE(folder.cli({"extract", folder.path("out"), "1", "-o", folder.path("a.sim.json")}).status, 2);

        const QStringList noisy = folder.column("out", "noisy");
        const double mean = (noisy[0].toDouble() + noisy[1].toDouble() + noisy[2].toDouble()) / 3;
        double squares = 0;
        for (int i = 0; i < 3; ++i)
            squares += std::pow(noisy[i].toDouble() - mean, 2);
        const QByteArrayList lines = contentsOf(folder.path("out/variants.csv")).split('\n');
        const auto figure = [&](const char* title) {
            return lines[1].split(',').value(lines[0].split(',').indexOf(title)).toDouble();
        };
        COMPARE_NEAR(figure("noisy:mean"), mean, 1e-12);
        COMPARE_NEAR(figure("noisy:sd"), std::sqrt(squares / 2), 1e-12);
        COMPARE_NEAR(figure("noisy:ci95"), 4.302653 * std::sqrt(squares / 6), 1e-5);
    }

    void printsATableAndKeepsUsersTextAsText()
    {
        const StudyFolder folder(
            R"("metrics": ["sum", "summ"], "constraints": [{"metric": "sum", "max": 5}],)"
            R"("axes": [{"name": "=a,b", "cases": [{"name": "=1+1\u001bc2J"},)"
            R"({"name": "far", "set": {"world.x": 2}}]}])");
        const ProgramResult result =
            folder.cli({"study", folder.path("a.study.json"), "--out", folder.path("o")});
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.out, "#  =a,b      sum  constraints\n"
                                    "1  =1+1 c2J  4    kept\n"
                                    "2  far       6    broken\n");
        VERIFY_CONTAINS(result.err, "no run gave a metric 'summ'; did you mean 'sum'");
        VERIFY_CONTAINS(folder.results("o"), "stage,\"'=a,b\",seed");
        VERIFY_CONTAINS(folder.results("o"), "search,'=1+1");
    }

    void resultsAreTheSameWithAnyJobsAndAfterAKill_data() { addBothKinds(); }

    void resultsAreTheSameWithAnyJobsAndAfterAKill()
    {
        QFETCH(QByteArray, keys);
        const StudyFolder folder(keys);
        const QJsonObject alone = folder.run("one", {"--jobs", "1"}).json();
        QVERIFY(alone["runs"].toInt() >= 30);
        QCOMPARE(folder.run("two", {"--jobs", "2"}).json(), alone);
        QCOMPARE(folder.results("two"), folder.results("one"));

        const auto process = folder.startWithGateShut("killed", {"--jobs", "2"});
        QVERIFY(folder.awaitRows("killed", 15));
        VERIFY_CONTAINS(folder.run("killed").err, "another study is writing to this folder");
        const QList<qint64> workers = childrenOf(process->processId());
        QCOMPARE(workers.size(), 2);
        process->kill();
        QVERIFY(process->waitForFinished());
        QTRY_VERIFY(std::ranges::none_of(workers, isRunning));
        QVERIFY(!QFile::exists(folder.path("killed/summary.json")));

        // The kill may also fall in the middle of a line.
        const QByteArray journal = contentsOf(folder.path("killed/runs.jsonl")).chopped(20);
        folder.write("killed/runs.jsonl", journal);
        folder.openGate();
        const QJsonObject resumed = folder.run("killed", {"--jobs", "3"}).json();
        QCOMPARE(resumed["resumed"].toInt(), journal.count('\n'));
        QVERIFY(resumed["resumed"].toInt() < resumed["runs"].toInt() - 10);
        QCOMPARE(resumed["best"], alone["best"]);
        QCOMPARE(folder.results("killed"), folder.results("one"));
        QCOMPARE(contentsOf(folder.path("killed/variants.csv")), contentsOf(folder.path("one/variants.csv")));
        QCOMPARE(folder.run("killed").json().value("resumed"), alone["runs"]);
    }

    void anInterruptionKeepsWhatIsDone()
    {
        const StudyFolder folder(sweepKeys);
        const auto process = folder.startWithGateShut("out");
        QVERIFY(folder.awaitRows("out", 15));
        ::kill(static_cast<pid_t>(process->processId()), SIGINT);
        QVERIFY(process->waitForFinished());
        QCOMPARE(process->exitCode(), 1);
        const QJsonObject stopped = parseObject(process->readAllStandardOutput());
        QCOMPARE(stopped["complete"], false);
        QCOMPARE(stopped["runs"], 15);
        QCOMPARE(stopped["failed"], 0);
        folder.openGate();
        QCOMPARE(folder.run("out").json().value("resumed"), 15);
    }

    void aFullDiskIsNamedAndCostsNoResult()
    {
        const StudyFolder folder(sweepKeys);
        const ProgramResult full =
            runProgram("sh",
                       {"-c", "ulimit -f 12; trap '' XFSZ; exec \"$@\"", "sh", buildPath("bin/simwright-cli"),
                        "study", folder.path("a.study.json"), "--out", folder.path("out")},
                       {"SIMWRIGHT_PLUGIN_PATH=" + buildPath("testplugins/formula")});
        VERIFY_CONTAINS(full.err, "runs.jsonl: cannot be written: File too large");
        QVERIFY(folder.run("out").json()["resumed"].toInt() > 5);
        QCOMPARE(folder.run("calm").status, 0);
        QCOMPARE(folder.results("out"), folder.results("calm"));
    }

    void refusesToMixWithOtherResults()
    {
        const StudyFolder folder(sweepKeys);
        const QByteArray list = folder.write("shift.txt", "0.5").toUtf8();
        folder.write("list.txt", list);
        const QByteArray world = R"("shift_list": "list.txt")";
        folder.writeScenario(world);
        QCOMPARE(folder.run("out").status, 0);
        const QByteArray first = folder.results("out");
        const auto expectRefusal = [&](const QString& cause) {
            const ProgramResult result = folder.run("out");
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, cause);
            QCOMPARE(folder.results("out"), first);
            QVERIFY(QFile::exists(folder.path("out/summary.json")));
        };

        folder.writeScenario(world + R"(, "y": 5)");
        expectRefusal("a.sim.json has changed at world.y");
        folder.writeScenario(world + "\n// Only the layout differs.\n");
        folder.writeStudy(QByteArray(sweepKeys).replace("\"to\": 9", "\"to\": 8"));
        expectRefusal("the study has changed at axes.0.to");
        folder.writeStudy(sweepKeys + R"(, "name": "Another name", "time_limit_s": 50)");
        folder.write("list.txt", list + '\n');
        expectRefusal("list.txt has changed");
        folder.write("list.txt", list);
        folder.write("shift.txt", "0.6");
        expectRefusal("shift.txt has changed");
        folder.write("shift.txt", "0.5");
        QCOMPARE(folder.run("out").json().value("resumed"), 30);

        folder.write("shift.txt", "0.25");
        QCOMPARE(folder.run("out", {"--restart"}).json().value("resumed"), 0);
        QCOMPARE(folder.column("out", "sum")[0], "4.25");

        folder.write("mine/results.csv", "precious");
        QCOMPARE(folder.run("mine", {"--restart"}).status, 2);
        QCOMPARE(folder.results("mine"), "precious");
    }

    void refusesARebuiltPluginUnlessTold()
    {
        const Scratch plugins;
        const QByteArray plugin = contentsOf(buildPath("testplugins/formula/formula_world.so"));
        plugins.write("formula_world.so", plugin);
        const StudyFolder folder(sweepKeys, {"SIMWRIGHT_PLUGIN_PATH=" + plugins.path()});
        QCOMPARE(folder.run("out").status, 0);
        plugins.write("formula_world.so", plugin + "rebuilt");
        VERIFY_CONTAINS(folder.run("out").err, "the plugin formula_world.so has changed");
        QCOMPARE(folder.run("out", {"--retry"}).json().value("resumed"), 30);
    }

    void anEditDuringTheStudyReachesNoResult()
    {
        const StudyFolder folder(sweepKeys);
        const QByteArray world = R"("shift_list": "list.txt")";
        folder.write("list.txt", folder.write("shift.txt", "0.5").toUtf8());
        folder.writeScenario(world);
        QCOMPARE(folder.run("calm").status, 0);

        const auto process = folder.startWithGateShut("out");
        QVERIFY(folder.awaitRows("out", 15));
        folder.write("shift.txt", "100");
        folder.openGate();
        QVERIFY(process->waitForFinished());
        QCOMPARE(process->exitCode(), 2);
        VERIFY_CONTAINS(process->readAllStandardError(),
                        "shift.txt: this input has changed during the study");

        folder.write("shift.txt", "0.5");
        QCOMPARE(folder.run("out").json().value("resumed"), 15);
        QCOMPARE(folder.results("out"), folder.results("calm"));
    }

    void aRunInTroubleCostsOnlyItself()
    {
        const StudyFolder folder(
            R"("time_limit_s": 3, "objectives": [{"metric": "sum"}], "axes": [)"
            R"({"path": "world.trouble", "values": ["hang", "crash", "chatter", "killed", "exit",)"
            R"("throw", "refuse", "fail", "none"]}])");
        const ProgramResult result = folder.run("out", {"--jobs", "2"});
        QCOMPARE(result.status, 1);
        QCOMPARE(result.json()["failed"], 7);
        QCOMPARE(folder.column("out", "status").join(' '),
                 "timed_out crashed ok crashed crashed error invalid unmet ok");
        QCOMPARE(folder.column("out", "sum").join(','), ",,4,,,,,4,4");
        for (const char* report :
             {"run 1 (world.trouble=hang, seed 1): it was ended at the time limit of 3 s",
              "run 2 (world.trouble=crash, seed 1): its process ended on signal 11",
              "line 19999 of the chatter", "signal 9", "exited with status 0", "thrown on request",
              "refused on request", "failed on request"})
            VERIFY_CONTAINS(result.err, report);
        QCOMPARE(folder.run("out").json().value("resumed"), 9);
    }

    void aRetryRepeatsOnlyTheRunsWithoutResults_data() { addBothKinds(); }

    void aRetryRepeatsOnlyTheRunsWithoutResults()
    {
        QFETCH(QByteArray, keys);
        const StudyFolder folder(keys + R"(, "time_limit_s": 0.2)");
        const auto process = folder.startWithGateShut("out", {"--jobs", "8"});
        QVERIFY(process->waitForFinished(120'000));
        QVERIFY(folder.column("out", "status").contains("timed_out"));

        folder.openGate();
        folder.writeStudy(keys);
        const ProgramResult retried = folder.run("out", {"--retry"});
        QCOMPARE(retried.status, 0);
        QVERIFY(retried.json()["resumed"].toInt() >= 10);
        QCOMPARE(folder.run("calm").status, 0);
        QCOMPARE(folder.results("out"), folder.results("calm"));
    }

    void tellsBadInputFromAFailedStudy()
    {
        const StudyFolder folder(R"("axes": [{"path": "world.trouble", "values": ["none", "refuse"]}])");
        const QString study = folder.path("a.study.json");
        const auto expect = [](const ProgramResult& result, int status, const char* message) {
            VERIFY_CONTAINS(result.err, message);
            QCOMPARE(result.status, status);
        };
        expect(folder.cli({"validate", study}), 2, "refused on request (with world.trouble=refuse)");
        expect(folder.run("some"), 1, "refused on request");
        expect(folder.cli({"run", study}), 2, "this is a study");
        expect(folder.cli({"study", folder.path("a.sim.json"), "--out", folder.path("o")}), 2,
               "this is a scenario");
        expect(folder.run("o", {"--jobs", "0"}), 2, "--jobs");
        expect(folder.run("o", {"--sbatch=-p short"}), 2, "--slurm");
        expect(folder.run("a.sim.json"), 2, "the output folder cannot be made");
        expect(StudyFolder(sweepKeys, {"PATH=/absent"}).run("o", {"--slurm"}), 2, "sbatch cannot be started");
        folder.writeStudy(R"("set": {"world.trouble": "refuse"})");
        expect(folder.run("all"), 2, "refused on request");
        folder.writeStudy(sweepKeys + R"(, "constraints": [{"metric": "sum", "max": 0}])");
        expect(folder.run("infeasible"), 1, "");
        folder.writeStudy(R"("axes": [{"path": "world.z", "values": [1]}])");
        expect(folder.run("never"), 2, "a.study.json: world.z");
        QVERIFY(!QFile::exists(folder.path("never")));
    }

    void readsAStudyAsWindowsSavesIt()
    {
        const StudyFolder folder(sweepKeys);
        QCOMPARE(folder.run("plain").status, 0);
        const QString text =
            QString::fromUtf8(contentsOf(folder.path("a.study.json"))).replace(", ", ",\r\n");
        folder.write("a.study.json",
                     QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text));
        QCOMPARE(folder.run("wide").status, 0);
        QCOMPARE(folder.results("wide"), folder.results("plain"));
    }

    void everyExampleIsValid()
    {
        int examples = 0;
        for (QDirIterator files(sourcePath("scenarios"), {"*.study.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext(); ++examples) {
            const ProgramResult result = runCli({"validate", files.next()});
            if (files.fileName() == "tti-sweep.study.json" && result.err.contains("no TORCS tracks")) {
                qInfo("Skipped tti-sweep.study.json: TORCS's tracks are not installed");
                continue;
            }
            QVERIFY2(result.status == 0 && result.err.isEmpty(), qPrintable(result.err));
        }
        QVERIFY(examples >= 3);
    }

    void theThreeStrategiesGiveTheirTable()
    {
        const StudyFolder folder(sweepKeys);
        const ProgramResult result =
            runCli({"study", sourcePath("scenarios/warehouse/three-strategies.study.json"), "--out",
                    folder.path("out")});
        QVERIFY2(result.status == 0 && result.err.isEmpty(), qPrintable(result.err));
        for (const char* part :
             {"Per order", "Relay", "Nearest", "robots.robot3.time_s", "robot_time_sd_s", "±"})
            VERIFY_CONTAINS(result.out, QString::fromUtf8(part));

        std::map<QString, double> totals;
        const QStringList strategies = folder.column("out", "strategy");
        for (qsizetype run = 0; run < strategies.size(); ++run) {
            const auto metric = [&](const QString& name) {
                return folder.column("out", name)[run].toDouble();
            };
            const std::array times{metric("robots.robot1.time_s"), metric("robots.robot2.time_s"),
                                   metric("robots.robot3.time_s")};
            const double total = std::ranges::max(times);
            QCOMPARE(metric("tasks_finished"), 9);
            QCOMPARE(metric("makespan_s"), total);
            QCOMPARE(metric("robot_time_mean_s"), (times[0] + times[1] + times[2]) / 3);
            QCOMPARE(metric("deadlines_met_share") == 1, total <= 23);
            totals[strategies[run]] += total;
        }
        QCOMPARE(totals.size(), 3U);
        const QJsonValue best = parseObject(contentsOf(folder.path("out/summary.json"))).value("best");
        QCOMPARE(best["parameters"]["strategy"].toString(),
                 std::ranges::min_element(totals, {}, [](const auto& each) { return each.second; })->first);
    }

    void theCalibrationExampleFindsTheBiasOfItsLog()
    {
        const Scratch folder;
        const QJsonValue best = runCli({"study", sourcePath("scenarios/rig/calibrate.study.json"), "--out",
                                        folder.path(), "--json"})
                                    .json()
                                    .value("best");
        COMPARE_NEAR(best["parameters"]["bias (m)"].toDouble(), 0.03, 0.006);
        COMPARE_NEAR(best["parameters"]["scale"].toDouble(), 1, 0.003);
        QCOMPARE(best["fresh"]["runs"], 5);
    }
};

SIMWRIGHT_SUITE(StudyCommandTest)
#include "StudyCommandTest.moc"
