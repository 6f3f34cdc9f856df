#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <QJsonArray>

using namespace simwright::testing;

/// Does what the author of a sensor does: install the SDK, build a copy of the example elsewhere, and use it.
class SdkExampleTest : public QObject {
    Q_OBJECT

    ProgramResult cli(const QStringList& arguments) const
    {
        return runCli(arguments, {"SIMWRIGHT_PLUGIN_PATH=" + scratch_.path("build")});
    }

    Scratch scratch_;
    QDir example_{sourcePath("examples/height_sensor")};

private slots:
    void initTestCase()
    {
        for (const QString& name : example_.entryList(QDir::Files))
            scratch_.write(name, contentsOf(example_.filePath(name)));
        const QList<QStringList> steps{
            {"--install", buildPath(), "--prefix", scratch_.path("sdk"), "--component", "sdk"},
            {"-S", scratch_.path(), "-B", scratch_.path("build"), "-G", CMAKE_GENERATOR,
             "-DCMAKE_PREFIX_PATH=" + scratch_.path("sdk")},
            {"--build", scratch_.path("build")}};
        for (const QStringList& step : steps) {
            const ProgramResult result = runProgram(CMAKE_COMMAND, step);
            QVERIFY2(result.status == 0, qPrintable(result.out + result.err));
        }
    }

    void isOneShortFile()
    {
        const QStringList sources = example_.entryList({"*.cpp", "*.h"});
        QCOMPARE(sources.size(), 1);
        QVERIFY(contentsOf(example_.filePath(sources[0])).count('\n') <= 60);
    }

    void isListedWithItsOwnPropertiesAndTheHosts()
    {
        QCOMPARE(runCli({"plugins", "height"}).status, 2);
        const ProgramResult listed = cli({"plugins", "height", "--json"});
        QVERIFY2(listed.status == 0, qPrintable(listed.err));
        const QJsonValue plugin = listed.json().value("plugins")[0];
        QCOMPARE(plugin["kind"].toString(), "sensor");
        QJsonObject defaults;
        for (const QJsonValue property : plugin["properties"].toArray())
            defaults[property["key"].toString()] = property["default"];
        QCOMPARE(defaults.value("floor_m").toDouble(), 3.0);
        QCOMPARE(defaults.value("rate_hz").toDouble(), 20.0);
        QVERIFY(defaults.contains("errors"));
    }

    void measuresAPassingCrate()
    {
        const ProgramResult run = cli({"run", scratch_.path("gantry.sim.json"), "--json"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const QJsonValue metrics = run.json().value("metrics");
        COMPARE_NEAR(metrics["sensors.gate.range.max"].toDouble(), 3, 1e-6);
        COMPARE_NEAR(metrics["sensors.gate.range.min"].toDouble(), 2.2, 1e-6);
        COMPARE_NEAR(metrics["sensors.gate.height.max"].toDouble(), 0.8, 1e-6);
        // At 1 m/s, a crate of 1 m is in a beam of 0.1 m for 1.1 s of the 4.
        COMPARE_NEAR(metrics["sensors.gate.present.mean"].toDouble(), 1.1 / 4, 0.02);
    }

    void hasItsColumnsInAnExport()
    {
        QCOMPARE(cli({"run", scratch_.path("gantry.sim.json"), "--out", scratch_.path("out")}).status, 0);
        QCOMPARE(
            cli({"log", "export", scratch_.path("out/run.swrun"), "-o", scratch_.path("run.csv")}).status, 0);
        const QString header = QString::fromUtf8(contentsOf(scratch_.path("run.csv"))).section('\n', 0, 0);
        for (const char* column : {"gate.range", "gate.height", "gate.present", "gate.height.true"})
            VERIFY_CONTAINS(header, column);
    }
};

SIMWRIGHT_SUITE(SdkExampleTest)
#include "SdkExampleTest.moc"
