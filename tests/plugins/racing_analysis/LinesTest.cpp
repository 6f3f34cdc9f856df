#include "Races.h"
#include "racing/lines/SpeedProfile.h"
#include "racing/tools/DrawnTrack.h"
#include "racing/track/TrackFiles.h"

#include <simwright/Text.h>

using namespace simwright;
using namespace simwright::racing;
using namespace simwright::testing;

namespace {

/// Two straights and two half circles, 12 m wide.
Track stadium(double straight, double radius)
{
    Track track{.surfaces = {{.friction = 1}}};
    TrackSection end;
    for (int i = 0; i < 4 * 30; ++i) {
        const bool isBend = i / 30 % 2 == 1;
        track.pieces.push_back({i == 0 ? 0 : track.length(),
                                (isBend ? pi * radius : straight) / 30,
                                end.centre.x,
                                end.centre.y,
                                end.heading,
                                isBend ? 1 / radius : 0,
                                {6, 6},
                                {6, 6}});
        end = track.section(TrackPlace{i, 1});
    }
    return track;
}

std::vector<Vec3> publishedLine(const QString& file)
{
    std::vector<Vec3> points;
    for (const QByteArray& line : readTextFile(file).split('\n')) {
        if (const QByteArrayList fields = line.split(','); fields.size() == 2 && !line.startsWith('#'))
            points.push_back({fields[0].toDouble(), fields[1].toDouble(), 0});
    }
    return points;
}

} // namespace

class LinesTest : public QObject {
    Q_OBJECT

private slots:
    void onACircleTheLinesAreTheInnerAndTheOuterEdge()
    {
        const Track track = trackThrough(circlePoints(100, 6));
        COMPARE_NEAR(lengthOf(shortestLine(track, 1).positions()), 2 * pi * 95, 0.05);
        COMPARE_NEAR(bendingOf(minimumCurvatureLine(track, 1).positions()), 2 * pi / 105, 2e-5);
        // 2 pi / r + 2 pi r / R² is least at r = R.
        for (const LinePoint& point : cheapestLine(track, 1, {1, 1 / (98.0 * 98)}).points)
            COMPARE_NEAR(point.position.length(), 98, 0.1);
    }

    void theShortestLineRoundAStadiumIsATautString()
    {
        COMPARE_NEAR(lengthOf(shortestLine(stadium(300, 50), 0.75).positions()), 600 + 2 * pi * 44.75, 0.1);
    }

    void aRoadNarrowerThanTheMarginsGivesItsMiddle()
    {
        for (const LinePoint& point : minimumCurvatureLine(stadium(100, 30), 20).points)
            COMPARE_NEAR(point.offset, 0, 0.002);
    }

    void noBumpWithinTheRoadImprovesALine()
    {
        const Track track = ownTrack("dirt");
        Random random(5, "bumps");
        for (const auto& [line, measure] : {std::pair(minimumCurvatureLine(track, 1), &bendingOf),
                                            std::pair(shortestLine(track, 1), &lengthOf)}) {
            const double best = measure(line.positions());
            for (int trial = 0; trial < 200; ++trial) {
                const double middle = random.uniform(0, track.length());
                const double reach = random.uniform(5, 80);
                const double height = random.uniform(-0.5, 0.5);
                std::vector<Vec3> bumped;
                for (const LinePoint& point : line.points) {
                    const double station = line.spacing * static_cast<double>(bumped.size());
                    const double room = track.section(station).leftWidth - 1;
                    QVERIFY(std::abs(point.offset) <= room);
                    const double away = std::remainder(station - middle, track.length()) / reach;
                    bumped.push_back(track.point(
                        station, std::clamp(point.offset + height * std::exp(-away * away), -room, room)));
                }
                QVERIFY(measure(bumped) > best * (1 - 1e-4));
            }
        }
    }

    void isAsSmoothAsThePublishedLines_data()
    {
        QTest::addColumn<double>("stated");
        QTest::newRow("Monza") << 0.232;
        QTest::newRow("Spa") << 0.409;
        QTest::newRow("Silverstone") << 0.326;
        QTest::newRow("Norisring") << 0.289;
    }

    void isAsSmoothAsThePublishedLines()
    {
        QFETCH(double, stated);
        REQUIRE_DATA(folder, "racing/tumftm");
        const QString name = QTest::currentDataTag() + QStringLiteral(".csv");
        const Track track = readTrack(folder + "/tracks/" + name);
        const Line line = minimumCurvatureLine(track, 0.75);
        const double published = bendingOf(publishedLine(folder + "/racelines/" + name));
        const double ours = bendingOf(line.positions());
        qInfo("ours %.4f, published %.4f, ratio %.4f", ours, published, ours / published);
        COMPARE_NEAR(published, stated, 0.003);
        QVERIFY(ours <= 1.02 * published);
        for (std::size_t i = 0; i < line.points.size(); ++i) {
            const TrackSection road = track.section(line.spacing * static_cast<double>(i));
            QVERIFY(line.points[i].offset <= road.leftWidth - 0.75);
            QVERIFY(line.points[i].offset >= 0.75 - road.rightWidth);
        }
    }

    void theSpeedRoundABankedCircleIsTheTextbookOne()
    {
        const CarFigures car{.tyreGrip = 0.5, .drag = 0, .downforce = 0};
        const double friction = 0.5 * 1.2;
        for (const double banking : {0.0, 0.2, -0.1}) {
            const Track track = trackThrough(circlePoints(100, 6, -banking));
            const double slope = std::tan(banking);
            const double speed = std::sqrt(gravity * 100 * (friction + slope) / (1 - friction * slope));
            COMPARE_NEAR(speedProfile(track, centreLine(track), car, {1, 1}).lapTime, 200 * pi / speed, 0.05);
        }
    }

    void brakingForABendFollowsTheSquareRootLaw()
    {
        const Track track = stadium(600, 50);
        const Line line = centreLine(track);
        const SpeedProfile profile =
            speedProfile(track, line, {.tyreGrip = 1, .drag = 0, .downforce = 0}, {1, 0.5});
        COMPARE_NEAR(line.valueAt(profile.limits, 680), std::sqrt(gravity * 50), 0.05);
        COMPARE_NEAR(line.valueAt(profile.limits, 400), std::sqrt(gravity * 50 + gravity * 200), 0.4);
        QVERIFY(line.valueAt(profile.speeds, 50) < line.valueAt(profile.limits, 50) - 20);
    }
};

SIMWRIGHT_SUITE(LinesTest)
#include "LinesTest.moc"
