#include "Races.h"
#include "tests/support/Suite.h"

#include <simwright/racing/RaceSet.h>
#include <simwright/racing/Track.h>

#include <QDir>
#include <QRegularExpression>

using namespace simwright::racing;
using namespace simwright::testing;

namespace {

struct Steady : Driver {
    explicit Steady(double kmh) : kmh(kmh) {}

    SensorSetup begin(const Briefing& given) override
    {
        briefing = given;
        return {};
    }

    Action drive(const Sensors& car) override
    {
        if (kmh < 0)
            throw std::runtime_error("I give up");
        return {.accel = (kmh - car.speedX) / 5, .steer = 2 * car.angle - 0.5 * car.trackPos, .gear = 2};
    }

    double kmh;
    Briefing briefing;
};

QJsonArray racesOn(const QStringList& tracks)
{
    QJsonArray races;
    for (const QString& track : tracks)
        races.append(QJsonObject{{"track", track}});
    return races;
}

} // namespace

class RaceSetTest : public QObject {
    Q_OBJECT

    std::string file(const QJsonObject& world, const QJsonArray& drivers = {simpleDriver}) const
    {
        return scratch_.write("set.sim.json", raceScenario(world, drivers)).toStdString();
    }

    Scratch scratch_;

private slots:
    void goesRoundTheSetOrWhereItIsTold()
    {
        RaceSet races(file({{"races", racesOn({"oval", "road", "dirt"})}}), {"world.ticks=200"});
        QCOMPARE(races.size(), 3);
        Steady driver(40);
        races.setNextIndex(1);
        for (const int index : {1, 2, 0, 1}) {
            const RaceReport report = races.runNext({&driver});
            QCOMPARE(report.index, index);
            QCOMPARE(driver.briefing.race, index);
            QCOMPARE(report.results.at(0).ticks, 200);
        }
        QCOMPARE(races.nextIndex(), 2);
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, races.setNextIndex(3));
    }

    void reportsEachDriversResult()
    {
        RaceSet races(file({}));
        Steady quick(60);
        Steady slow(50);
        const RaceReport report = races.runNext({&quick, &slow});
        QCOMPARE(report.results.size(), 2);
        for (const int car : {0, 1}) {
            const Result& result = report.results[car];
            const double atItsSpeed = quick.briefing.track->length() / ((car == 0 ? quick : slow).kmh / 3.6);
            QCOMPARE(result.outcome, Outcome::Finished);
            QCOMPARE(result.position, car + 1);
            QVERIFY(result.totalTime > atItsSpeed && result.totalTime < 1.15 * atItsSpeed);
        }
        QCOMPARE(report.fitness[1], report.metrics.at("car2.fitness"));
        QCOMPARE(races.runNext({&quick, &slow}).metrics, report.metrics);
    }

    void keepsOpponentsAndRotatesTheGrid()
    {
        RaceSet races(file({{"ticks", 10}, {"grid_rotation", "each_race"}},
                           {simpleDriver, simpleDriver, simpleDriver}));
        Steady driver(40);
        for (const int slot : {0, 2, 1, 0}) {
            QVERIFY(races.runNext({&driver}).metrics.contains("car3.ticks"));
            QCOMPARE(driver.briefing.gridSlot, slot);
        }
    }

    void anUnknownTrackCostsOneRace()
    {
        RaceSet races(file({{"ticks", 10}, {"races", racesOn({"nowhere", "oval"})}}));
        Steady driver(40);
        const RaceReport failed = races.runNext({&driver});
        QCOMPARE(failed.results.at(0).outcome, Outcome::Failed);
        VERIFY_CONTAINS(QString::fromStdString(failed.problems.at(0)), "unknown track 'nowhere'");
        QCOMPARE(races.runNext({&driver}).results.at(0).outcome, Outcome::Finished);
    }

    void badInputAndADriversErrorAreThrown()
    {
        VERIFY_CONTAINS(inputErrorOf([] { RaceSet("absent.sim.json"); }), "absent.sim.json");
        VERIFY_CONTAINS(inputErrorOf([this] { RaceSet(file({}), {"world.laps=none"}); }), "world.laps");
        Steady driver(-1);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, RaceSet(file({})).runNext({&driver}));
    }

    void theExampleBuildsAgainstAnInstallAndImproves()
    {
        const QString example = sourcePath("examples/race_optimiser");
        const QString prefix = scratch_.path("prefix");
        const QList<QStringList> steps{
            {"--install", buildPath(), "--prefix", prefix, "--component", "sdk"},
            {"--install", buildPath(), "--prefix", prefix, "--component", "race_set"},
            {"-S", example, "-B", scratch_.path("build"), "-G", CMAKE_GENERATOR,
             "-DCMAKE_PREFIX_PATH=" + prefix},
            {"--build", scratch_.path("build")}};
        for (const QStringList& step : steps) {
            const ProgramResult result = runProgram(CMAKE_COMMAND, step);
            QVERIFY2(result.status == 0, qPrintable(result.out + result.err));
        }
        QVERIFY(QFile::link(buildPath("lib/simwright/plugins"), prefix + "/lib/simwright/plugins"));
        const ProgramResult run =
            runProgram(scratch_.path("build/race_optimiser"), {example + "/two-tracks.sim.json"});
        VERIFY_DONE(run);
        QCOMPARE(run.err, "");
        const auto times = QRegularExpression("at first: (\\S+) s\nat last: (\\S+) s").match(run.out);
        QVERIFY2(times.captured(1).toDouble() < 1000, qPrintable(run.out));
        QVERIFY2(times.captured(2).toDouble() < 0.95 * times.captured(1).toDouble(), qPrintable(run.out));
    }
};

SIMWRIGHT_SUITE(RaceSetTest)
#include "RaceSetTest.moc"
