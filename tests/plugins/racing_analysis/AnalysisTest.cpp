#include "Races.h"
#include "core/record/Snapshot.h"
#include "core/scenario/Path.h"
#include "racing/analysis/TrackStudy.h"
#include "racing/tools/Tools.h"
#include "racing/track/InstalledTracks.h"

using namespace simwright;
using namespace simwright::racing;
using namespace simwright::testing;

namespace {

const QByteArray twoSpeeds = R"({"id": "slow", "type": "line_driver", "max_speed_kmh": 54, "hug_radius_m": 1},
                                {"id": "fast", "type": "line_driver", "max_speed_kmh": 72, "hug_radius_m": 1e6})";

/// Texts are left as their numbers in Catalog::texts.
std::vector<std::vector<double>> rowsOf(const FinishedRun& run, const QString& name)
{
    return run.record->read([&](const Catalog& catalog) {
        const Stream& stream = *std::ranges::find(catalog.tables, name, &TableTrack::name)->rows;
        std::vector<std::vector<double>> rows;
        for (std::size_t i = 0; i < stream.size(); ++i)
            rows.emplace_back(stream.row(i).begin(), stream.row(i).end());
        return rows;
    });
}

QString textOf(const FinishedRun& run, double cell)
{
    return run.record->read(
        [&](const Catalog& catalog) { return catalog.texts[static_cast<std::size_t>(cell)]; });
}

std::size_t bodyCountOf(const FinishedRun& run, const QString& category)
{
    return run.record->read([&](const Catalog& catalog) {
        return std::ranges::count(catalog.bodies, category,
                                  [](const BodyTrack& each) { return each.body.category; });
    });
}

/// A scenario that the world's edit tools are used on.
struct Sketchpad {
    QJsonObject json;

    Settings world() const
    {
        return validate(Scenario{.json = json}, builtinRegistry()).orThrow().group("world");
    }
    Track track() const { return *drawnTrack(world()); }
    void use(const QString& tool, const std::vector<Vec3>& points)
    {
        const auto fresh = [this](const QString& stem) {
            return freshId(stem, itemNames(valueAt(json, "world.objects").toArray()));
        };
        json = patched(json, applyTrackTool({tool, points, {}, fresh}, world()));
    }
};

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void lapsAreTimedFromLineToLineWhateverTheCarDoes()
    {
        // It sets off 20 m before the line at 10 m/s, and backs up for a second in its first lap.
        Progression progression(100);
        for (double seconds = 0; seconds < 30; seconds += 0.07) {
            const double distance = 10 * seconds - 20 - 20 * std::clamp(seconds - 5, 0.0, 1.0);
            progression.add(seconds, std::fmod(distance + 100, 100));
        }
        QCOMPARE(progression.lapsDone(), 2);
        COMPARE_NEAR(progression.lap(0).total(), 12, 1e-9);
        COMPARE_NEAR(progression.lap(0).timeAt(25), 2.5, 1e-9);
        COMPARE_NEAR(progression.bestLap()->total(), 10, 1e-9);
        QVERIFY(!progression.secondsAt(290));
    }

    void distancesFromTheLinesAreThoseOfConcentricCircles()
    {
        const FinishedRun run = runScenario(raceOf(
            drawnCircle(),
            R"({"id": "car1", "type": "line_driver", "max_speed_kmh": 54, "margin_m": 4, "hug_radius_m": 1e6})"));
        // The second lap is clear of the start. The car drives on a radius of 102 m.
        const std::vector<double> lap = rowsOf(run, "lap_analysis").at(1);
        COMPARE_NEAR(lap[5], 2 * pi * 102, 1.5);
        COMPARE_NEAR(lap[6], 102 - 94.75, 0.2);
        COMPARE_NEAR(lap[7], 105.25 - 102, 0.2);
    }

    void timeIsLostAgainstAnotherCarAndTheStandingsFollow()
    {
        const FinishedRun run = runScenario(raceOf(
            R"("laps": 3, "analysis": {"reference": "car", "reference_car": "fast"}, )" + drawnCircle(),
            twoSpeeds));
        const auto& metrics = run.summary.metrics;
        const double lost = 2 * pi * 95.3 / 15 - 2 * pi * 104.7 / 20;
        COMPARE_NEAR(metrics.at("slow.time_delta_s"), lost, 0.4);
        const Signal& delta = run.channel("slow.time_delta");
        const Signal& station = run.channel("slow.dist_from_start");
        QVERIFY(isNotSent(delta.value(200)));
        const std::size_t late = delta.size() - 700;
        COMPARE_NEAR(delta.value(late), lost * station.value(late) / (200 * pi), 0.4);

        const auto rows = rowsOf(run, "standings");
        QCOMPARE(textOf(run, rows.front()[1]), "slow");
        QCOMPARE(textOf(run, rows.back()[1]), "slow");
        QCOMPARE(rows.back()[0], 2);
        COMPARE_NEAR(rows.back()[3], metrics.at("slow.total_time_s") - metrics.at("fast.total_time_s"), 1e-6);
    }

    void aRaceInTicksEndsWithTheGapOnTheRoad()
    {
        const FinishedRun run = runScenario(raceOf(R"("ticks": 2800, )" + drawnCircle(), twoSpeeds));
        QCOMPARE(run.summary.metrics.at("slow.laps"), run.summary.metrics.at("fast.laps"));
        const auto rows = rowsOf(run, "standings");
        const double gapJustBefore = rows.at(rows.size() - 3)[3];
        QVERIFY(gapJustBefore > 1);
        COMPARE_NEAR(rows.back()[3], gapJustBefore, 0.2);
    }

    void aLogCanBeTheReference()
    {
        // Synthetic: laps of exactly 30 s.
        QByteArray text = "time_s,distFromStart\n";
        for (int tick = 0; tick < 700; ++tick)
            text += QByteArray::number(tick / 10.0) + ',' +
                    QByteArray::number(std::fmod(600 + tick * 200 * pi / 300, 200 * pi)) + '\n';
        const Scratch folder;
        folder.write("lap.csv", text);
        const auto raceWith = [&](const QByteArray& more) {
            return runScenario(raceOf(R"("analysis": {"reference": "log", "reference_log": "real")" + more,
                                      R"({"id": "car1", "type": "line_driver"})",
                                      R"("logs": [{"id": "real", "file": "lap.csv"}])"),
                               folder.path());
        };
        const std::vector<double> lap = rowsOf(raceWith("}, " + drawnCircle()), "lap_analysis").at(1);
        COMPARE_NEAR(lap[3] - lap[4], 30, 0.01);
        VERIFY_CONTAINS(raceWith(R"(}, "track": "dirt")").warnings.at(0).text(), "no whole lap");
        VERIFY_CONTAINS(inputErrorOf([&] { raceWith(R"(, "reference_channel": "s"})"); }),
                        "world.analysis.reference_channel: the log has no channel 's'");
    }

    void recordedTorcsTelemetryOverlaysAnEmbeddedRun()
    {
        REQUIRE_DATA(file, "racing/telemetry-simpledriver-michigan.csv");
        if (installedTracks().empty())
            QSKIP("TORCS's tracks are not installed");
        const auto metrics =
            runScenario(
                raceOf(R"("track": "michigan", "analysis": {"reference": "log", "reference_log": "torcs"})",
                       R"({"id": "car1", "type": "simple_driver"})",
                       R"("logs": [{"id": "torcs", "file": ")" + file.toUtf8() +
                           R"(", "offset_s": 1, "options": {"time": "curLapTime"},
                                  "pairs": [{"id": "speed", "real": "speedX", "sim": "car1.speed", "real_unit": "km/h"}]}])"))
                .summary.metrics;
        // The log holds only a first lap, which a flying lap beats by a little.
        COMPARE_NEAR(metrics.at("car1.time_delta_s"), -1, 1);
        QVERIFY(metrics.at("compare.speed.count") > 3000);
        QVERIFY(metrics.at("compare.speed.median_abs_error") < 3);
    }

    void thePathIsColouredByItsSpeed()
    {
        const FinishedRun run = runScenario(raceOf(R"("track": "road", "laps": 1)"));
        const Snapshot snapshot = snapshotAt(*run.record, run.summary.simTime);
        const auto colorNear = [&](const Vec3& place) {
            std::pair<double, Color> nearest{HUGE_VAL, {}};
            for (const Shape& shape : snapshot.shapes) {
                const auto* lines = std::get_if<Lines>(&shape.figure);
                for (const Vec3& end :
                     lines&& shape.layer == "driven path" ? lines->ends : std::vector<Vec3>())
                    if ((end - place).length() < nearest.first)
                        nearest = {(end - place).length(), shape.color};
            }
            return nearest.second;
        };
        const Color straight = colorNear({-70, 0, 0});
        const Color hairpin = colorNear({-120, 180, 3});
        QVERIFY(straight.red > 200 && straight.blue < 100);
        QVERIFY(hairpin.red < straight.red && hairpin.blue > straight.blue);
    }

    void entropyCountsEquallyLikelyClasses()
    {
        QCOMPARE(entropyBits(std::array{3.0, 0.0, 3.0, 3.0, 3.0}), 2);
        const TrackStudy circle(trackThrough(circlePoints(75, 6)), 1);
        COMPARE_NEAR(entropyBits(circle.profiles.curvature), 0, 1e-9);
        const Profiles a{{1, 1}, {1, 1}};
        const Profiles b{{0, 0, 2}, {0, 0, 2}};
        const std::vector<Pick> picks = mostVariedFirst(std::array{b, a, a});
        QCOMPARE(picks[0].index, 1U);
        // The twin of the first pick adds nothing, though it is the more varied by itself.
        QCOMPARE(picks[1].index, 0U);
        QCOMPARE(picks[1].setEntropy, 3);
    }

    void aSurveyRanksTracksAndNamesOneThatIsUnknown()
    {
        const FinishedRun run = runScenario(raceOf(
            R"("ticks": 5, "analysis": {"survey": [{"track": "oval"}, {"track": "roa?"}, {"track": "oval"}]})"));
        const auto rows = rowsOf(run, "track_survey");
        QCOMPARE(rows.size(), 2U);
        QCOMPARE(textOf(run, rows[0][1]), "road");
        QVERIFY(rows[0][5] > rows[1][5] + 0.5);
        VERIFY_CONTAINS(
            inputErrorOf([] { runScenario(raceOf(R"("analysis": {"survey": [{"track": "nope"}]})")); }),
            "no track is called 'nope'");
        VERIFY_CONTAINS(inputErrorOf([] { runScenario(raceOf(R"("analysis": {"car": "car7"})")); }),
                        "world.analysis.car: there is no car 'car7'");
    }

    void theTrackHasBodiesOnlyForSensorsAndFromTheFirstReadingOn()
    {
        const QByteArray world = R"("ticks": 20, )" + drawnCircle();
        QCOMPARE(bodyCountOf(runScenario(raceOf(world)), "barrier"), 0U);
        const FinishedRun run =
            runScenario(raceOf(world, R"({"id": "car1", "type": "line_driver"})", R"("sensors": [
            {"id": "left", "type": "lidar", "mount": "car1", "rotation_deg": [0, 0, 90], "fov_deg": 20}])"));
        QCOMPARE(bodyCountOf(run, "barrier"), 1U);
        const std::span<const double> place = run.channel("car1.position").values(0);
        // The inner barrier is 6 m of road, 1 m of kerb and 6 m of grass from the centre line.
        COMPARE_NEAR(std::ranges::min(run.channel("left.scan").values(0)),
                     std::hypot(place[0], place[1]) - 87, 0.1);
    }

    void toolsDrawAndReshapeACircuit()
    {
        Sketchpad pad{raceOf(R"("track": "road")")};
        pad.use("copy", {{}});
        QCOMPARE(pad.world().text("track"), "");
        QCOMPARE(pad.track().length(), ownTrack("road").length());

        pad.use("circuit", {{0, 0}, {200, 0}, {200, 200}, {0, 200}});
        QCOMPARE(pad.world().list("objects").size(), 1U);
        pad.use("add_point", {{-80, 100}});
        QCOMPARE(circuitOf(pad.world())->points("points").back(), (Vec3{-80, 100, 0}));
        const auto roadAt = [&](double x, double y) {
            return pad.track().section(pad.track().nearest(x, y));
        };
        for (const char* tool : {"raise", "raise", "raise", "lower", "widen", "widen", "widen", "narrow"})
            pad.use(tool, {{198, 203}});
        QCOMPARE(pad.world().list("objects").size(), 2U);
        COMPARE_NEAR(roadAt(200, 200).centre.z, 2, 0.01);
        COMPARE_NEAR(roadAt(200, 200).leftWidth, 7, 0.01);
        COMPARE_NEAR(roadAt(0, 0).leftWidth, 6, 0.01);

        pad.use("remove_point", {{-70, 90}});
        pad.use("remove_point", {{0, 190}});
        VERIFY_CONTAINS(inputErrorOf([&] { pad.use("remove_point", {{}}); }), "at least three points");
    }

    void bankingLeansIntoTheBend()
    {
        const Track oval = ownTrack("oval");
        COMPARE_NEAR(oval.section(oval.nearest(330, 120)).crossSlope, -std::tan(radians(10)), 1e-3);
        COMPARE_NEAR(oval.section(0.0).crossSlope, 0, 1e-9);
    }

    void anyScribbleIsDrawnAndRacedOrRefused()
    {
        Random random(11, "scribbles");
        for (int trial = 0; trial < 12; ++trial) {
            std::vector<Vec3> points(3 + random.below(5));
            const double size = std::pow(10, random.uniform(0, 2.7));
            for (Vec3& point : points)
                point = {random.uniform(0, size), trial % 4 == 0 ? 0 : random.uniform(0, size), 0};
            Sketchpad pad{raceOf(R"("ticks": 300)")};
            pad.use("circuit", points);
            std::optional<FinishedRun> run;
            if (const QString error = inputErrorOf([&] { run = runScenario(pad.json); }); !run)
                VERIFY_CONTAINS(error, "points");
            else
                QVERIFY(std::isfinite(run->summary.metrics.at("track.ideal_lap_s")));
        }
    }
};

SIMWRIGHT_SUITE(AnalysisTest)
#include "AnalysisTest.moc"
