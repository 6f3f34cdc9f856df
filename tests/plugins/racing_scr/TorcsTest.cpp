#include "Races.h"
#include "racing/tools/Tools.h"
#include "racing/torcs/Installation.h"
#include "racing/torcs/TrackExport.h"
#include "racing/track/TrackFiles.h"
#include "tests/support/Suite.h"

#include <QDir>

using namespace simwright;
using namespace simwright::racing;
using namespace simwright::testing;

namespace {

QJsonObject robot(const QString& module, int index, const QString& role = "opponent")
{
    return {{"id", module}, {"module", module}, {"index", index}, {"role", role}};
}

/// An SCR-patched installation whose program is mock_torcs.py. The port of its first car is taken.
class MockTorcs {
public:
    explicit MockTorcs(const QStringList& modules = {"scr_server", "rival"})
    {
        QByteArray cars;
        for (int index = 0; index < 10; ++index)
            cars += "<section name='" + QByteArray::number(index) + "'/>";
        for (const QString& module : modules) {
            const QString path = "drivers/" + module + '/' + module;
            QDir(folder_.path()).mkpath("drivers/" + module);
            folder_.write(path + ".so", {});
            folder_.write(path + ".xml", "<params><section name='Robots'><section name='index'>" + cars +
                                             "</section></section></params>");
        }
        QDir(folder_.path()).mkpath("tmp");
        QFile::link(sourcePath("tests/plugins/racing_scr/mock_torcs.py"), folder_.path("torcs-bin"));
        folder_.write("a ring.xml", R"(<params name="ring">
            <section name="Header"><attstr name="name" val="A Ring"/><attnum name="version" val="4"/></section>
            <section name="Main Track"><section name="Track Segments"><section name="all">
              <attstr name="type" val="lft"/><attnum name="arc" unit="deg" val="360"/>
              <attnum name="radius" val="47.7465"/>
            </section></section></section></params>)");
    }

    ProgramResult race(const QString& fault, QJsonObject world = {},
                       const QJsonArray& drivers = {simpleDriver}) const
    {
        const int port = takenPort_.local().port;
        world["engine"] = "torcs";
        world["torcs"] = QJsonObject{{"port", port}, {"timeout_s", fault.startsWith("hang") ? 3 : 60}};
        if (!world.contains("track"))
            world["track_file"] = path("a ring.xml");
        return runRace(world, drivers,
                       {"TORCS_LIB=" + path(), "TORCS_DATA=" + path(), "TMPDIR=" + path("tmp"),
                        "SIMWRIGHT_TORCS_BRIDGE=" + path("absent.so"), "MOCK_FOLDER=" + path(),
                        "MOCK_FAULT=" + fault, "MOCK_PORT=" + QString::number(port)});
    }

    QString path(const QString& name = {}) const { return folder_.path(name); }
    QJsonObject report() const { return parseObject(contentsOf(path("report.json"))); }

private:
    Scratch folder_;
    scr::UdpSocket takenPort_ = scr::UdpSocket::boundTo({});
};

} // namespace

class TrackExportTest : public QObject {
    Q_OBJECT

private slots:
    void readsBackAsTheSameRoad()
    {
        for (const QString& name : ownTrackNames()) {
            const Scratch scratch;
            const auto track = asInTorcs(std::make_shared<Track>(ownTrack(name)));
            exportTrack(*track, scratch.path("track.xml"));
            const Track read = readTorcsTrack(scratch.path("track.xml"));
            COMPARE_NEAR(read.length(), track->length(), 0.01);
            // Each has a frame of its own, so the edges are compared by their distances to two places.
            const auto spans = [](const Track& of, double station) {
                const Vec3 edge = of.point(station, of.pieces[0].leftWidth.start);
                return std::array{(edge - of.point(0, 0)).length(), (edge - of.point(400, 0)).length(),
                                  edge.z - of.point(station, 0).z};
            };
            for (double station = 1; station < read.length(); station += 10) {
                for (const int i : {0, 1, 2})
                    COMPARE_NEAR(spans(read, station)[i], spans(*track, station)[i], 0.05);
            }
            QCOMPARE(read.surfaceAt(read.placeAt(5)).friction, track->surfaceAt(track->placeAt(5)).friction);
        }
    }
};

class PatchedTorcsTest : public QObject {
    Q_OBJECT

private slots:
    void racesInAPrivateHomeOnAFreePort()
    {
        const MockTorcs torcs;
        const ProgramResult run = torcs.race("", {{"laps", 2}});
        VERIFY_DONE(run);
        // The sensors never showed the second lap's time: it comes from the results file.
        QCOMPARE(metric(run, "car1.laps"), 2);
        QCOMPARE(metric(run, "car1.total_time_s"), 24);
        QCOMPARE(metric(run, "car1.unfinished"), 0);
        const QJsonValue report = torcs.report();
        QVERIFY(report["grid"][0][1].toInt() >= 1);
        QVERIFY(report["home"].toString().startsWith(torcs.path("tmp")));
        QCOMPARE(report["flags"]["-l"], report["home"]);
        QVERIFY(QDir(torcs.path("tmp")).isEmpty());
    }

    void servesCarsInTurnBesideARobot_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::newRow("clean") << "";
        QTest::newRow("malformed, late and surplus datagrams") << "noise";
    }

    void servesCarsInTurnBesideARobot()
    {
        QFETCH(QString, fault);
        const ProgramResult run =
            MockTorcs().race(fault, {{"laps", 3}, {"robots", QJsonArray{robot("rival", 2)}}},
                             {simpleDriver, simpleDriver, simpleDriver});
        VERIFY_DONE(run);
        for (const QString car : {"car1", "car2", "car3"}) {
            QCOMPARE(metric(run, car + ".laps"), 3);
            QCOMPARE(metric(run, car + ".total_time_s"), 36);
        }
        QCOMPARE(metric(run, "rival.total_time_s"), 30);
        QCOMPARE(metric(run, "rival.position"), 1);
    }

    void aFailureCostsOneRace_data()
    {
        QTest::addColumn<QString>("message");
        const QString words = "; it last printed: a last word";
        QTest::newRow("crash_at_start") << "TORCS crashed (Segmentation fault)" + words;
        QTest::newRow("crash") << "TORCS crashed (Segmentation fault)" + words;
        QTest::newRow("exit_at_start") << "TORCS ended before its race did, with status 0" + words;
        QTest::newRow("hang_at_start") << "TORCS hung for 3 s and was ended" + words;
        QTest::newRow("hang") << "TORCS hung for 3 s and was ended" + words;
        QTest::newRow("no_results") << "TORCS ended without writing its results";
    }

    void aFailureCostsOneRace()
    {
        QFETCH(QString, message);
        const MockTorcs torcs;
        const ProgramResult run = torcs.race(QTest::currentDataTag(), {{"race_count", 2}});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, message);
        QCOMPARE(metric(run, "failed_races"), 1);
        QCOMPARE(metric(run, "car1.race2.total_time_s"), 12);
        const QString process = QString::fromUtf8(contentsOf(torcs.path("failed")));
        QVERIFY(!process.isEmpty() && !QFileInfo::exists("/proc/" + process));
        QVERIFY(QDir(torcs.path("tmp")).isEmpty());
    }

    void whatIsMissingIsNamed()
    {
        const MockTorcs torcs;
        VERIFY_CONTAINS(torcs.race("", {{"track", "nowhere"}}).err, "unknown track 'nowhere'");
        VERIFY_CONTAINS(torcs.race("", {{"robots", QJsonArray{robot("nobody", 0)}}}).err,
                        "TORCS has no driver module 'nobody'");
        VERIFY_CONTAINS(torcs.race("", {{"robots", QJsonArray{robot("rival", 12)}}}).err,
                        "'rival' has no car 12");
        VERIFY_CONTAINS(MockTorcs({"rival"}).race("").err, "has no scr_server module, and the bridge module");
        QFile::remove(torcs.path("torcs-bin"));
        VERIFY_CONTAINS(torcs.race("").err, "TORCS was not found");
    }
};

/// Debian's TORCS through the bridge. The times were measured on an SCR-patched TORCS.
class BridgeTest : public QObject {
    Q_OBJECT

    static QJsonObject world(const QString& track, QJsonObject settings = {})
    {
        settings["engine"] = settings.value("engine").toString("torcs");
        settings["torcs"] = QJsonObject{{"server", "bridge"}, {"timeout_s", 60}};
        settings["track"] = track;
        settings["laps"] = 2;
        return settings;
    }

private slots:
    void init()
    {
        const bool isThere =
            findInstallation() && QFile::exists(buildPath("lib/simwright/torcs/simwright_bridge.so"));
        if (!isThere && qEnvironmentVariableIsEmpty("SIMWRIGHT_TEST_TORCS"))
            QSKIP("TORCS or the bridge is absent: run ./dev torcs");
        QVERIFY(isThere);
    }

    void simpleDriverMatchesThePatchedServer()
    {
        for (const auto& [track, seconds] : {std::pair("michigan", 144.0), std::pair("g-track-3", 304.982)}) {
            const ProgramResult run = runRace(world(track));
            VERIFY_DONE(run);
            COMPARE_NEAR(metric(run, "car1.total_time_s"), seconds, seconds / 100);
            QCOMPARE(metric(run, "car1.off_track_ticks"), 0);
        }
    }

    void theSensorsReadAsInATranscriptOfThePatchedServer()
    {
        REQUIRE_DATA(file, "racing/udp-transcript.txt");
        const QByteArray transcript = contentsOf(file);
        const auto lineAfter = [&](const QByteArray& start) {
            const qsizetype at = transcript.indexOf(start);
            return at < 0 ? "" : transcript.mid(at + start.size()).split('\'').first().toStdString();
        };
        ServedRace race(world("g-track-1", {{"ticks", 151}}));
        Client client(race.port());
        QVERIFY(client.shakeHands("SCR" + lineAfter("C> b'SCR")));
        int compared = 0;
        for (int tick = 0; tick <= 151; ++tick) {
            const Sensors ours = scr::parseState(client.receive()).value().sensors;
            client.send("(accel 1)(gear 1)(focus 0)");
            const auto recorded = scr::parseState(lineAfter("S> [" + QByteArray::number(tick) + "] b'"));
            if (!recorded)
                continue;
            ++compared;
            const Sensors& theirs = recorded->sensors;
            for (const auto field : {&Sensors::angle, &Sensors::curLapTime, &Sensors::distFromStart,
                                     &Sensors::distRaced, &Sensors::fuel, &Sensors::rpm, &Sensors::speedX,
                                     &Sensors::speedY, &Sensors::trackPos, &Sensors::z})
                COMPARE_NEAR(ours.*field, theirs.*field, 0.001 + std::abs(theirs.*field) / 10'000);
            for (int ray = 0; ray < rayCount; ++ray)
                COMPARE_NEAR(ours.track[ray], theirs.track[ray], 0.05);
            for (int ray = 0; ray < focusRayCount; ++ray)
                COMPARE_NEAR(ours.focus[ray], theirs.focus[ray], 0.05);
        }
        QCOMPARE(compared, 9);
        VERIFY_DONE(race.finish());
    }

    void aCarSeesTheOneBehindIt()
    {
        const QJsonObject settings{{"ticks", 1}, {"robots", QJsonArray{robot("bt", 2)}}};
        ServedRace race(world("michigan", settings));
        Client client(race.port());
        QVERIFY(client.shakeHands());
        const auto sectors = scr::parseState(client.receive()).value().sensors.opponents;
        client.send("(accel 0)");
        QCOMPARE(std::ranges::count(sectors, sensorRange), opponentSectors - 1);
        // The grid's rows are 10 m apart.
        COMPARE_NEAR(std::min(sectors.front(), sectors.back()), 10, 0.2);
        VERIFY_DONE(race.finish());
    }

    void ourOwnTracksRaceAsOnTheEmbeddedEngine()
    {
        for (const QString track : {"oval", "road", "dirt"}) {
            const ProgramResult real = runRace(world(track));
            VERIFY_DONE(real);
            const ProgramResult embedded = runRace(world(track, {{"engine", "embedded"}}));
            const double seconds = metric(embedded, "car1.total_time_s");
            COMPARE_NEAR(metric(real, "car1.total_time_s"), seconds, seconds * 0.05);
            COMPARE_NEAR(metric(real, "car1.distance_m"), metric(embedded, "car1.distance_m"), 2);
        }
    }

    void aRobotIsAReferenceOnEitherEngine()
    {
        const QJsonArray robots{robot("inferno", 3, "reference")};
        const ProgramResult run = runRace(world("michigan", {{"engine", "embedded"}, {"robots", robots}}));
        VERIFY_DONE(run);
        COMPARE_NEAR(metric(run, "inferno.total_time_s"), 78.472, 0.1);
        COMPARE_NEAR(metric(run, "car1.reference_ratio"), 144 / 78.472, 0.06);
    }

    void lappedDriversGoTheDistanceAmongRobots()
    {
        const QJsonObject slow{{"type", "simple_driver"}, {"max_speed_kmh", 90}};
        const ProgramResult run =
            runRace(world("michigan", {{"robots", QJsonArray{robot("inferno", 3), robot("bt", 2)}}}),
                    {simpleDriver, slow});
        VERIFY_DONE(run);
        for (const QString car : {"car1", "car2", "inferno", "bt"})
            QCOMPARE(metric(run, car + ".laps"), 2);
        QCOMPARE(metric(run, "car1.position"), 3);
        QCOMPARE(metric(run, "car2.position"), 4);
        QVERIFY(metric(run, "car2.total_time_s") > 2 * metric(run, "inferno.total_time_s"));
    }

    void aModuleThatDoesNotLoadIsReported()
    {
        const Installation real = findInstallation().value();
        const Scratch libraries;
        for (const QString name : {"torcs-bin", "lib", "modules"})
            QVERIFY(QFile::link(real.libraryFolder + '/' + name, libraries.path(name)));
        QVERIFY(QDir(libraries.path()).mkpath("drivers/bt"));
        libraries.write("drivers/bt/bt.so", "no library");
        const ProgramResult run =
            runRace(world("michigan", {{"robots", QJsonArray{robot("bt", 2)}}}), {simpleDriver},
                    {"TORCS_LIB=" + libraries.path(), "TORCS_DATA=" + real.dataFolder});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "TORCS could not load every car; it last printed");
        VERIFY_CONTAINS(run.err, "bt.so");
    }

    void aStoppedCarLeavesTheTrack()
    {
        const QJsonObject crawler{{"type", "simple_driver"}, {"max_speed_kmh", 5}};
        const QJsonObject settings{{"early_stop", QJsonObject{{"ticks", 500}, {"min_distance_m", 50}}}};
        const ProgramResult run = runRace(world("michigan", settings), {simpleDriver, crawler});
        VERIFY_DONE(run);
        QCOMPARE(metric(run, "car2.ticks"), 500);
        // It stood on the line that the other takes, a lap later.
        QCOMPARE(metric(run, "car1.damage"), 0);
        COMPARE_NEAR(metric(run, "car1.total_time_s"), 144, 1.44);
    }

    void anOutsideClientDrivesARaceSet()
    {
        ServedRace race(world("michigan", {{"ticks", 400}, {"race_count", 2}}));
        const ProgramResult client = runProgram(
            "python3", {sourcePath("examples/scr_client/client.py"), "--port", QString::number(race.port())});
        VERIFY_DONE(client);
        const ProgramResult run = race.finish();
        VERIFY_DONE(run);
        QVERIFY(metric(run, "car1.race1.distance_m") > 50);
        QCOMPARE(metric(run, "car1.race2.distance_m"), metric(run, "car1.race1.distance_m"));
    }
};

SIMWRIGHT_SUITE(TrackExportTest)
SIMWRIGHT_SUITE(PatchedTorcsTest)
SIMWRIGHT_SUITE(BridgeTest)
#include "TorcsTest.moc"
