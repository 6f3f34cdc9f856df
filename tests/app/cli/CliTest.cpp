#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

#include <QDirIterator>
#include <QJsonArray>
#include <QProcess>

using namespace simwright;
using namespace simwright::testing;

namespace {

const QString toyPath =
    "SIMWRIGHT_PLUGIN_PATH=" + buildPath("testplugins/toy") + ':' + buildPath("testplugins/broken");

QJsonValue channelNamed(const ProgramResult& info, const QString& name)
{
    for (const QJsonValue channel : info.json()["channels"].toArray()) {
        if (channel["name"] == name)
            return channel;
    }
    return {};
}

} // namespace

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void listsPluginsAndRefusals()
    {
        const ProgramResult all = runCli({"plugins", "--json"}, {toyPath});
        QStringList found;
        for (const QJsonValue plugin : all.json()["plugins"].toArray())
            found.append(plugin["kind"].toString() + ' ' + plugin["type"].toString());
        for (const char* expected : {"world rig", "sensor lidar", "sensor ultrasonic", "strategy steady",
                                     "log table", "importer carmen"})
            QVERIFY2(found.contains(expected), expected);
        QCOMPARE(all.json()["refused"].toArray().size(), 3);
        VERIFY_CONTAINS(runCli({"plugins"}, {toyPath}).out, "needs SDK 1.99");
        VERIFY_CONTAINS(runCli({"plugins", "lidar"}).out, "errors.noise_sd");
        QCOMPARE(runCli({"plugins", "future"}, {toyPath}).status, 2);
    }

    void goesFromNothingToAComparison()
    {
        const Scratch folder;
        const QString scenario = folder.path("new.sim.json");
        QCOMPARE(runCli({"new", "rig", "-o", scenario}).status, 0);
        QCOMPARE(runCli({"validate", scenario}).status, 0);
        const auto run = [&](const QString& out, const QString& bias) {
            return runCli({"run", "--set",
                           R"(sensors=[{"id": "s", "type": "ultrasonic", "mount": "default"}])", scenario,
                           "--set", "duration_s=5", "--set", "sensors.s.errors.bias=" + bias, "--out",
                           folder.path(out), "--json"});
        };
        const ProgramResult first = run("real", "0");
        QVERIFY2(first.status == 0, qPrintable(first.err));
        QCOMPARE(first.json()["sim_time_s"], 5);
        QCOMPARE(parseObject(contentsOf(folder.path("real/summary.json"))), first.json());
        QCOMPARE(run("real", "0").json()["digest"].toString(), first.json()["digest"].toString());
        QVERIFY(run("sim", "0.25").json()["digest"].toString() != first.json()["digest"].toString());

        QCOMPARE(
            runCli({"log", "export", folder.path("real/run.swrun"), "-o", folder.path("real.csv")}).status,
            0);
        const QJsonValue exported =
            channelNamed(runCli({"log", "info", folder.path("real.csv"), "--json"}), "s.range");
        QCOMPARE(exported,
                 channelNamed(runCli({"log", "info", folder.path("real/run.swrun"), "--json"}), "s.range"));
        QCOMPARE(exported["count"], 51);

        const ProgramResult compared =
            runCli({"compare", folder.path("real.csv"), folder.path("sim/run.swrun"), "--pair",
                    "s.range=s.range", "--report", folder.path("report.html"), "--json"});
        for (const char* figure : {"bias", "rmse", "median_abs_error", "p95_abs_error", "hausdorff"})
            COMPARE_NEAR(compared.json()["pairs"].toArray().at(0)[figure].toDouble(), 0.25, 1e-9);
        QVERIFY(contentsOf(folder.path("report.html")).contains("<svg"));
    }

    void findsAClockOffset()
    {
        Random random(5, "copies");
        QByteArray real = "t_s,range_cm\n";
        QByteArray sim = "t_s,range_m\n";
        double level = 3;
        for (int i = 0; i < 3000; ++i) {
            level += random.normal(0, 0.05);
            real += QByteArray::number(i * 0.1) + ',' + QByteArray::number(100 * random.normal(level, 0.05)) +
                    '\n';
            sim += QByteArray::number(i * 0.1 + 40) + ',' + QByteArray::number(random.normal(level, 0.05)) +
                   '\n';
        }
        const Scratch folder;
        const ProgramResult result = runCli(
            {"compare", folder.write("real.csv", real), folder.write("sim.csv", sim), "--align", "--json"});
        COMPARE_NEAR(result.json()["offset_s"].toDouble(), 40, 0.1);
    }

    void comparesColumnsAsAPath()
    {
        // Two circles about one centre, of radius 1 m and 1.25 m.
        QByteArray real = "t_s,x_cm,y_cm\n";
        QByteArray sim = "t_s,x (m),y (m)\n";
        for (int i = 0; i < 63; ++i) {
            real += QString("%1,%2,%3\n")
                        .arg(i)
                        .arg(100 * std::cos(i * 0.1))
                        .arg(100 * std::sin(i * 0.1))
                        .toUtf8();
            sim += QString("%1,%2,%3\n")
                       .arg(i)
                       .arg(1.25 * std::cos(i * 0.1))
                       .arg(1.25 * std::sin(i * 0.1))
                       .toUtf8();
        }
        const Scratch folder;
        const ProgramResult result =
            runCli({"compare", folder.write("real.csv", real), folder.write("sim.csv", sim), "--pair",
                    "x_cm,y_cm=x,y", "--json"});
        for (const char* figure : {"hausdorff", "rmse"})
            COMPARE_NEAR(result.json()["pairs"].toArray().at(0)[figure].toDouble(), 0.25, 1e-4);
    }

    void writesTablesAsText()
    {
        const Scratch folder;
        const QString scenario =
            folder.write("toy.sim.json", R"({"duration_s": 1, "world": {"type": "toy"}})");
        QCOMPARE(runCli({"run", scenario}, {toyPath}).status, 0);
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), {"toy.sim.json"});
        QCOMPARE(runCli({"run", scenario, "--out", folder.path("out")}, {toyPath}).status, 0);
        QCOMPARE(contentsOf(folder.path("out/tables/steps.csv")),
                 "time_s,remark\n0,\"'=moved, \"\"on\"\"\"\n");
    }

    void removesAnEarlierRunsTablesAndNoOthers()
    {
        const Scratch folder;
        const auto runInto = [&](const QByteArray& world) {
            const QString scenario = folder.write(
                "a.sim.json",
                QByteArray(R"({"duration_s": 1, "world": {"type": "TYPE"}})").replace("TYPE", world));
            return runCli({"run", scenario, "--out", folder.path("out")}, {toyPath}).status;
        };
        QCOMPARE(runInto("toy"), 0);
        QVERIFY(QFile::copy(folder.path("out/tables/steps.csv"), folder.path("out/tables/mine.csv")));
        QCOMPARE(runInto("rig"), 0);
        QCOMPARE(QDir(folder.path("out/tables")).entryList(QDir::Files), {"mine.csv"});
    }

    void tellsBadInputFromAFailedRun()
    {
        const Scratch folder;
        const auto expect = [](const QStringList& arguments, int status, const char* message) {
            const ProgramResult result = runCli(arguments, {toyPath});
            VERIFY_CONTAINS(result.err, message);
            QCOMPARE(result.status, status);
        };
        const QString toy = folder.write(
            "toy.sim.json", R"({"world": {"type": "toy"}, "sensors": [{"id": "s", "type": "probe"}]})");
        expect({"run", toy, "--set", "sensors.s.fail_at_s=2"}, 1, "sensor plugin 'probe' failed");
        expect({"run", toy, "--set", "sensors.s.rate=2"}, 2, "did you mean 'sensors.s.rate_hz'");
        expect({"run", toy, "--set", "sensors.s.type=future"}, 2, "sensors.s.type: the plugin");
        expect({"run", folder.write("cut.sim.json", "{\n\"world\": {")}, 2, "cut.sim.json: line 2, column");
        expect({"validate", toy, "--set", "logs.a={}", "--set", "logs.a.file=absent.csv"}, 2,
               "absent.csv: cannot be read");
        expect({"run", folder.write("cut.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 x\n")}, 2,
               "cut.stl: line 4");
        expect({"log", "info", folder.write("empty.csv", "")}, 2, "empty.csv");
        expect({"log", "export", folder.write("own.csv", "t_s,a\n0,1\n"), "-o", folder.path("own.csv")}, 2,
               "this is the input");
        expect({"new", "rug", "-o", folder.path("x.sim.json")}, 2, "did you mean 'rig'");
        expect({"run"}, 2, "FILE is required");
    }

    void aKilledRunLeavesARecordingThatOpensWithoutItsPlugins()
    {
        const Scratch folder;
        const QString scenario =
            folder.write("toy.sim.json", R"({"duration_s": 1000, "world": {"type": "toy", "speed_mps": 0},
            "sensors": [{"id": "s", "type": "probe"}]})");
        QProcess run;
        run.start("env", {toyPath, buildPath("bin/simwright-cli"), "run", scenario, "--realtime", "--out",
                          folder.path()});
        const auto info = [&] { return runCli({"log", "info", folder.path("run.swrun"), "--json"}); };
        QTRY_VERIFY_WITH_TIMEOUT(channelNamed(info(), "s.range")["count"].toInt() > 15, 60'000);
        run.kill();
        run.waitForFinished();
        QVERIFY(channelNamed(info(), "s.range")["count"].toInt() > 15);
        QCOMPARE(channelNamed(info(), "s.range")["mean"], 100);
        VERIFY_CONTAINS(info().err, "cut short");
    }

    void runsEveryExampleAlikeInAnyLocale()
    {
        int examples = 0;
        for (QDirIterator files(sourcePath("scenarios"), {"*.sim.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext(); ++examples) {
            const ProgramResult plain = runCli({"run", files.next(), "--json"});
            QVERIFY2(plain.status == 0 && plain.err.isEmpty(), qPrintable(plain.err));
            const ProgramResult abroad =
                runCli({"run", files.filePath(), "--json"}, {"LC_ALL=de_DE.UTF-8", "TZ=Asia/Kathmandu"});
            QCOMPARE(abroad.json()["digest"].toString(), plain.json()["digest"].toString());
        }
        QVERIFY(examples >= 4);
    }
};

SIMWRIGHT_SUITE(CliTest)
#include "CliTest.moc"
