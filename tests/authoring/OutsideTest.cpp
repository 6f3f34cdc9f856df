#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <QDir>

using namespace simwright::testing;

/// Builds each template and example outside the tree. One project holds them all, to share a precompiled
/// header.
class OutsideTest : public QObject {
    Q_OBJECT

    QJsonObject metricsOf(const QStringList& arguments) const
    {
        const ProgramResult run =
            runCli(arguments + QStringList{"--json"}, {"SIMWRIGHT_PLUGIN_PATH=" + scratch_.path("plugins")});
        if (run.status != 0)
            qWarning("%s", qPrintable(run.err));
        return run.json().value("metrics").toObject();
    }

    QJsonObject example(const QString& file, const QStringList& options = {}) const
    {
        return metricsOf(QStringList{"run", sourcePath("examples/" + file + ".sim.json")} + options);
    }

    Scratch scratch_;

private slots:
    void initTestCase()
    {
        QString lists = "cmake_minimum_required(VERSION 3.25)\nproject(All "
                        "CXX)\nenable_testing()\nfind_package(Simwright REQUIRED)\n"
                        "set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/plugins)\n";
        QStringList targets{"pir_sensor", "inductive_loop", "doppler_radar"};
        for (const QString& name : targets)
            lists +=
                QStringLiteral("add_subdirectory(\"%1\" %2)\n").arg(sourcePath("examples/" + name), name);
        // The tutorial builds the sensor.
        const QDir templates(buildPath("share/simwright/templates"));
        for (const QString& kind : templates.entryList({"log", "*.*"}, QDir::Dirs | QDir::NoDotAndDotDot)) {
            const QString type = "my_" + QString(kind).replace('.', '_');
            QCOMPARE(runCli({"new-plugin", kind, type, scratch_.path(type)}).status, 0);
            lists += "add_subdirectory(" + type + ")\n";
            targets.append("plugin_" + type);
        }
        lists +=
            "target_precompile_headers(pir_sensor PRIVATE <simwright/Strategy.h> <QObject> <QtPlugin>)\n";
        for (const QString& target : targets.mid(1))
            lists += "target_precompile_headers(" + target + " REUSE_FROM pir_sensor)\n";
        scratch_.write("CMakeLists.txt", lists.toUtf8());
        const QList<QStringList> steps{{"-S", scratch_.path(), "-B", scratch_.path("build"), "-G",
                                        CMAKE_GENERATOR, "-DCMAKE_BUILD_TYPE=None",
                                        "-DCMAKE_PREFIX_PATH=" + buildPath()},
                                       {"--build", scratch_.path("build"), "-j2"}};
        for (const QStringList& step : steps) {
            const ProgramResult result = runProgram(CMAKE_COMMAND, step);
            QVERIFY2(result.status == 0, qPrintable(result.out.right(3000) + result.err));
        }
    }

    void everyTemplatePassesItsOwnTest()
    {
        const ProgramResult result =
            runProgram(CTEST_COMMAND, {"--test-dir", scratch_.path("build"), "--output-on-failure", "-j2"});
        VERIFY_CONTAINS(result.out, "0 tests failed out of 8");
    }

    void theReaderTemplateReadsItsSample()
    {
        const ProgramResult info = runCli({"log", "info", scratch_.path("my_log/sample.log"), "--json"},
                                          {"SIMWRIGHT_PLUGIN_PATH=" + scratch_.path("plugins")});
        QCOMPARE(info.json().value("reader").toString(), "my_log");
        COMPARE_NEAR(info.json().value("channels")[0]["mean"].toDouble(), 1.5, 1e-12);
    }

    void refusesABadKindNameOrFolder()
    {
        VERIFY_CONTAINS(runCli({"new-plugin", "planner", "a", scratch_.path("a")}).err, "warehouse.planner");
        VERIFY_CONTAINS(runCli({"new-plugin", "sensor", "A b", scratch_.path("a")}).err, "lower-case");
        QVERIFY(!QFile::exists(scratch_.path("a")));
        VERIFY_CONTAINS(runCli({"new-plugin", "sensor", "a", scratch_.path()}).err, "not empty");
    }

    void thePirSeesASpheresViewFactor()
    {
        const double contrast = 5.670374e-8 * (std::pow(306.15, 4) - std::pow(293.15, 4));
        const QJsonObject metrics = example("pir_sensor/warm-ball");
        for (const auto& [figure, distance] : {std::pair{"min", 3.0}, {"max", 2.0}}) {
            const double expected = contrast * std::pow(0.5 / distance, 2);
            COMPARE_NEAR(metrics[QStringLiteral("sensors.pir.irradiance.") + figure].toDouble(), expected,
                         0.005 * expected);
        }
        // It moves for 1 s of the 10, and the output holds for 2 s more.
        COMPARE_NEAR(metrics["sensors.pir.motion.mean"].toDouble(), 0.3, 0.015);
        const QJsonObject cold =
            example("pir_sensor/warm-ball", {"--set", "world.objects.ball.temperature_c=20"});
        QCOMPARE(cold["sensors.pir.motion.max"].toDouble(-1), 0.0);
    }

    void theLoopFollowsACoilsField()
    {
        const double expected = 10 * std::pow(0.81 / (0.81 + 0.09), 3);
        const QJsonObject metrics = example("inductive_loop/plate");
        COMPARE_NEAR(metrics["sensors.loop.drop.max"].toDouble(), expected, 1e-6);
        COMPARE_NEAR(metrics["sensors.loop.drop.mean"].toDouble(), expected * 0.4, 0.1);
        const QJsonObject wood = example("inductive_loop/plate", {"--set", "world.objects.plate.metal=0"});
        QCOMPARE(wood["sensors.loop.present.max"].toDouble(-1), 0.0);
    }

    void theCarDeckCountsVehiclesWithLoops()
    {
        const QJsonObject metrics = example("inductive_loop/lane");
        QCOMPARE(metrics["vehicles_counted"].toInt(), 5);
        QCOMPARE(metrics["detect.loop1.length"].toInt(), 5);
    }

    void theRadarHasTheCosineError()
    {
        const QJsonObject metrics = example("doppler_radar/passing-ball");
        // The ball is still at rest in the first sample.
        const double atFirst = 5 * 19.5 / std::hypot(19.5, 3);
        COMPARE_NEAR(metrics["sensors.radar.speed.max"].toDouble(), atFirst, 0.005);
        COMPARE_NEAR(metrics["sensors.radar.speed.mean"].toDouble(),
                     (std::hypot(20, 3) - std::hypot(10, 3)) / 2 * 20 / 21, 0.01);
        COMPARE_NEAR(metrics["sensors.radar.shift.max"].toDouble(), 2 * atFirst * 24.125e9 / 299792458, 1);
    }
};

SIMWRIGHT_SUITE(OutsideTest)
#include "OutsideTest.moc"
