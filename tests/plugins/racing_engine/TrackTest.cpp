#include "Circuit.h"
#include "racing/embedded/RoadEdges.h"

#include <simwright/Random.h>

#include <QStringEncoder>

using namespace simwright;
using namespace simwright::racing;
using namespace simwright::testing;

namespace {

QByteArray stadium(const QByteArray& firstStraight = {})
{
    return straightXml("a", 100, firstStraight) + bendXml("b", 50, 180) + straightXml("c", 100) +
           bendXml("d", 50, 180);
}

QByteArray entity(const QByteArray& path)
{
    return "<!DOCTYPE params SYSTEM 'missing.dtd' [<!ENTITY shared SYSTEM '" + path + "'>]>\n";
}

/// A loop with bends both ways, and changing widths.
Track wobblyLoop(Random& random)
{
    std::vector<TrackPoint> points;
    for (int angle = 0; angle < 360; angle += 30)
        points.push_back(
            {Vec3{std::cos(radians(angle)), std::sin(radians(angle)), 0.02} * random.uniform(200, 320),
             random.uniform(3, 8), random.uniform(3, 8), random.uniform(-0.1, 0.1)});
    return trackThrough(points);
}

} // namespace

class TrackTest : public QObject {
    Q_OBJECT

    Scratch folder_;

    Track read(const QByteArray& content, const QString& name = "track.xml")
    {
        return readTrack(folder_.write(name, content));
    }
    QString errorOf(const QByteArray& content, const QString& name = "track.xml")
    {
        return inputErrorOf([&] { read(content, name); });
    }

private slots:
    void aStadiumHasItsClosedForm()
    {
        const Track track = read(torcsXml(stadium()));
        COMPARE_NEAR(track.length(), 200 + 100 * pi, 1e-9);
        const TrackSection apex = track.section(100 + 25 * pi);
        COMPARE_NEAR(apex.centre.x, 207.5, 1e-3);
        COMPARE_NEAR(apex.centre.y, 57.5, 1e-3);
        COMPARE_NEAR(apex.heading, pi / 2, 1e-9);
        QCOMPARE(apex.leftWidth, 7.5);
        QCOMPARE(track.surfaceAt(track.placeAt(10)).friction, 0.8);
    }

    void aSpiralIsArcsOfEqualLength()
    {
        const QByteArray spiral = attnum("end radius", 60) + attnum("profil steps", 3);
        const Track track = read(torcsXml(bendXml("a", 20, 180, spiral) + bendXml("b", 20, 180, spiral)));
        COMPARE_NEAR(track.length(), 2 * 3 * pi / (1 / 20.0 + 1 / 40.0 + 1 / 60.0), 1e-9);
    }

    void unitsCountAndTheFirstAttributeWins()
    {
        const Track track = read(torcsXml(bendXml("a", 50, 360, attnum("radius", 100, "ft"))));
        COMPARE_NEAR(track.length(), 2 * pi * 30.4801, 1e-9);
    }

    void sidesAndGradesCarryOn()
    {
        const Track track = read(torcsXml(stadium(attnum("grade", 2, "%") + "<section name='Left Side'>" +
                                                  attnum("width", 9) + "</section>")));
        QCOMPARE(track.pieces[0].left.runOffWidth.start, 0.0);
        QCOMPARE(track.pieces.back().left.runOffWidth.start, 9.0);
        COMPARE_NEAR(track.pieces.back().height.end - track.pieces[0].height.start, 0.02 * track.length(),
                     1e-9);
    }

    void versionThreeHasFlatKeys()
    {
        const QByteArray xml = torcsXml(
            stadium(), attnum("rside width", 4) + "<attstr name='rside surface' val='sand'/>", {},
            "<section name='List'><section name='sand'>" + attnum("friction", 0.6) + "</section></section>");
        const Track track = read(QByteArray(xml)
                                     .replace("val='4'/></section>", "val='3'/></section>")
                                     .replace("Track Segments", "segments"));
        QCOMPARE(track.pieces.back().right.room(0.5), 4.0);
        QCOMPARE(track.surfaceAt(track.placeAt(10, -9)).friction, 0.6);
    }

    void anEntityBringsInSurfaces()
    {
        folder_.write("shared.xml", "<?xml version='1.0'?><section name='x'/><section name='asphalt'>" +
                                        attnum("friction", 1.3) + "</section>");
        const Track track = read(torcsXml(stadium(), {}, entity("shared.xml"), "&shared;"));
        QCOMPARE(track.surfaceAt({}).friction, 1.3);
        QVERIFY(track.warnings.empty());
        VERIFY_CONTAINS(read(torcsXml(stadium(), {}, entity("gone.xml"), "&shared;")).warnings.at(0).text(),
                        "line 4: the entity 'shared' (gone.xml) is missing");
    }

    void anEntityStaysAmongLocalXmlFiles()
    {
        folder_.write("notes.txt", "");
        for (const QByteArray& path : {folder_.write("near.xml", "").toUtf8(), QByteArray("notes.txt"),
                                       QByteArray("file:near.xml"), QByteArray("a/../../../../../near.xml")})
            VERIFY_CONTAINS(errorOf(torcsXml(stadium(), {}, entity(path), "&shared;")),
                            "must be a relative path");
    }

    void badTracksNameTheLineAndCause()
    {
        const QByteArray good = torcsXml(stadium());
        const auto changed = [&](const char* from, const char* to) {
            return errorOf(QByteArray(good).replace(from, to));
        };
        VERIFY_CONTAINS(changed("val='100'", "val='1,5'"),
                        "track.xml: line 6: 'lg' must be a number, not '1,5'");
        VERIFY_CONTAINS(changed("name='c'", "name='a'"), "line 8: there is already a section 'a'");
        VERIFY_CONTAINS(changed("'lft'", "'left'"), "line 7: the segment 'b' needs the type");
        VERIFY_CONTAINS(changed("'radius'", "'Radius'"), "has no 'radius'");
        VERIFY_CONTAINS(changed("val='180'", "val='170'"), "a lap must close");
        VERIFY_CONTAINS(changed("Track Segments", "segments"), "has no section 'Main Track/Track Segments'");
        VERIFY_CONTAINS(errorOf(good.left(400)), "is not valid XML");
        VERIFY_CONTAINS(errorOf("<robot/>"), "begins with <params>");

        VERIFY_CONTAINS(errorOf("0,0,5,5\n90,0,5\n", "a.csv"), "a.csv: line 2: has 3 values");
        VERIFY_CONTAINS(errorOf("0,0,5,5\n90,x,5,5\n", "a.csv"), "line 2: 'x' is not a number");
        VERIFY_CONTAINS(errorOf("0,0,5,5\n#N/A,0,5,5\n", "a.csv"), "line 2: '#N/A' is not a number");
        VERIFY_CONTAINS(errorOf("0,0,5,5\n90,0,-5,5\n", "a.csv"), "line 2: the widths");
        VERIFY_CONTAINS(errorOf("0,0,5,5\n90,0,5,5\n0,0,5,5\n", "a.csv"), "three different points");
    }

    void filesReadAlikeHoweverSaved()
    {
        const QByteArray xml = torcsXml(stadium());
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QCOMPARE(read(utf16(QString::fromUtf8(xml).replace("\n", "\r\n"))).length(), read(xml).length());

        const Track plain =
            read("# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,4,6.5\n200,0,4,6\n100,150.5,4,6\n", "a.csv");
        const Track sheet = read("My "
                                 "track\r\n\r\nw_tr_left_m;x_m;y_m;w_tr_right_m\r\n6,5;0;0;4\r\n6;200;0;"
                                 "4\r\n6;100;150,5;4\r\n;;;\r\n",
                                 "b.csv");
        QCOMPARE(sheet.length(), plain.length());
        for (const Track* track : {&plain, &sheet})
            QCOMPARE(std::pair(track->section(0).leftWidth, track->section(0).rightWidth),
                     std::pair(6.5, 4.0));
    }

    void damagedFilesGiveATrackOrAnError()
    {
        Random random(1, "damage");
        int tracks = 0;
        for (int i = 0; i < 600; ++i) {
            const bool xml = i % 2 == 0;
            QByteArray text = xml ? torcsXml(stadium(attnum("profil steps", 4)))
                                  : "0,0,4,6\n200,0,4,6\n200,99,4,6\n10,150,4,6\n";
            text[qsizetype(random.below(text.size()))] = "09e-.,\n <'"[random.below(10)];
            inputErrorOf([&] {
                const Track track = read(text, xml ? "a.xml" : "a.csv");
                QVERIFY(track.length() > 0 && std::isfinite(track.point(track.length() / 2, 1).length()));
                ++tracks;
            });
        }
        QVERIFY(tracks > 50 && tracks < 550);
    }

    void pointsOnACircleGiveTheCircle()
    {
        const Track track = ring(80, 5, radians(-10));
        COMPARE_NEAR(track.length(), 160 * pi, 1e-3);
        for (const TrackPiece& piece : track.pieces)
            COMPARE_NEAR(piece.curvature * 80, 1, 0.002);
        COMPARE_NEAR(track.point(100, -5).z, 5 * std::tan(radians(10)), 1e-9);
    }

    void locateUndoesPoint()
    {
        Random random(2, "locate");
        for (int i = 0; i < 20; ++i) {
            const Track track = wobblyLoop(random);
            for (int n = 0; n < 100; ++n) {
                const TrackPlace place =
                    track.placeAt(random.uniform(0, track.length()), random.uniform(-8, 8));
                const Vec3 point = track.point(place);
                const TrackPlace found = track.locate(
                    point.x, point.y, track.placeAt(place.station + random.uniform(-15, 15)).piece);
                COMPARE_NEAR(found.station, place.station, 1e-5);
                COMPARE_NEAR(found.offset, place.offset, 1e-5);
            }
        }
    }

    void raysAgreeWithSmallSteps()
    {
        Random random(3, "rays");
        for (int i = 0; i < 300; ++i) {
            const Track track = i % 10 == 0 ? read(torcsXml(stadium())) : wobblyLoop(random);
            const TrackPlace start =
                track.placeAt(random.uniform(0, track.length()), random.uniform(-2.9, 2.9));
            const double heading = track.section(start).heading;
            const double angle = heading + (i % 2 == 0 ? 0 : pi) + random.normal(0, 0.5);
            const Vec3 direction{std::cos(angle), std::sin(angle)};
            const Vec3 origin = track.point(start);
            double stepped = 0;
            for (TrackPlace at = start; stepped < 200 && std::abs(track.trackPosition(at)) <= 1;
                 stepped += 0.01)
                at = track.locate(origin.x + direction.x * stepped, origin.y + direction.y * stepped,
                                  at.piece);
            COMPARE_NEAR(RoadEdges(track).cast(origin, direction, start.piece,
                                               {std::cos(heading), std::sin(heading)}, 200),
                         stepped, 0.05);
        }
    }

    void installedTracksAreFoundByName()
    {
        const Scratch data;
        const auto errorFor = [&](const char* name, const char* category) {
            return inputErrorOf([&] { findInstalledTrack(name, category, {data.path()}); });
        };
        VERIFY_CONTAINS(errorFor("michigan", ""), "install torcs-data");
        for (const QString name : {"road/aalborg/aalborg", "oval/michigan/michigan"}) {
            QVERIFY(QDir().mkpath(data.path("tracks/" + name.section('/', 0, 1))));
            data.write("tracks/" + name + ".xml", "");
        }
        QCOMPARE(findInstalledTrack("michigan", {}, {data.path()}).category, "oval");
        VERIFY_CONTAINS(errorFor("Michgan", ""), "did you mean 'michigan'?");
        VERIFY_CONTAINS(errorFor("aalborg", "dirt"), "is in the category 'road'");
    }
};

SIMWRIGHT_SUITE(TrackTest)
#include "TrackTest.moc"
