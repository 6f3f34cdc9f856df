#include "core/coverage/Coverage.h"
#include "core/record/RecordingWriter.h"
#include "core/scenario/Path.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

#include <simwright/Random.h>

using namespace simwright;
using namespace simwright::coverage;
using namespace simwright::testing;

namespace {

constexpr Target standing{Target::Kind::Standing, 1};
constexpr Target slice{Target::Kind::Slice, 1};

Body box(const Vec3& centre, const Vec3& size, LevelId level = LevelId::ByHeight)
{
    return {.geometry = Box{size}, .pose = {centre, {}}, .level = level};
}

/// A floor of 10 by 10 m about the origin.
Layout room(std::vector<Viewer> viewers)
{
    return {{box({0, 0, -0.05}, {10, 10, 0.1})}, std::move(viewers)};
}

Viewer downward(const Vec3& position, const Beam& beam)
{
    return {{position, Quat::lookingAlong({0, 0, -1})}, {beamShape(beam)}};
}

Viewer scanner(const Vec3& position, int beams, double reach)
{
    const ChannelInfo scan{.meaning = Meaning::Scan, .width = beams, .scan = {0, 2 * pi / beams}};
    return {.pose = {position, {}}, .scans = {scan}, .farthestReturn = reach};
}

double seenArea(const Layout& layout, const Target& target)
{
    const Map map = mapOf(layout, target, 0.01);
    return map.area(Cover::SeenOnce) + map.area(Cover::Overlap);
}

const QJsonObject yard = parseObject(R"({
    "format": 1, "duration_s": 4,
    "world": {"type": "rig", "floor_size": [10, 10], "objects": [
        {"id": "screen", "type": "box", "position": [1, 1, 0.6], "size": [0.2, 2, 1.2]},
        {"id": "cart", "type": "box", "position": [-4, -3, 0.3], "size": [0.6, 0.6, 0.6],
         "motion": "waypoints", "waypoints": [[4, -3]], "speed_mps": 1}]},
    "sensors": [
        {"id": "laser", "type": "lidar", "mount": "cart", "max_range_m": 3},
        {"id": "ranger", "type": "ultrasonic", "mount": "world", "position": [-2, 1, 2.2],
         "rotation_deg": [0, 35, 0], "beam": "cone", "beam_angle_deg": 50}]})");

} // namespace

class CoverageTest : public QObject {
    Q_OBJECT

private slots:
    void aDownwardCylinderSeesADisc()
    {
        const Layout layout = room({downward({1, 2, 2.4}, {.maxRange = 6, .radius = 0.3})});
        const Map map = mapOf(layout, standing, 0.01);
        COMPARE_NEAR(map.area(Cover::SeenOnce), pi * 0.09, 0.003);
        COMPARE_NEAR(map.area(Cover::Blind), 100 - pi * 0.09, 0.003);
        QCOMPARE(map.at(1.25, 2), Cover::SeenOnce);
        QCOMPARE(map.at(1.25, 2.25), Cover::Blind);
        QCOMPARE(map.at(5.1, 0), Cover::Excluded);
        QCOMPARE(seenArea(layout, {Target::Kind::Slice, 2.5}), 0);
    }

    void aShortBeamSeesOnlyTallTargets()
    {
        const Layout layout = room({downward({0, 0, 3}, {.maxRange = 1.5, .radius = 0.3})});
        QCOMPARE(seenArea(layout, {Target::Kind::Standing, 1.4}), 0);
        COMPARE_NEAR(seenArea(layout, {Target::Kind::Standing, 1.6}), pi * 0.09, 0.003);
    }

    void aConeSeesItsSection()
    {
        const double slope = std::tan(radians(30));
        Layout layout = room({downward({0, 0, 3}, {.maxRange = 6, .halfAngle = radians(30)})});
        // The cone is drawn with 24 sides, which enclose 1.1% less than a circle.
        const auto share = [&](const Target& target, double radius) {
            return seenArea(layout, target) / (pi * radius * radius);
        };
        COMPARE_NEAR(share(slice, 2 * slope), 0.989, 0.004);
        COMPARE_NEAR(share({Target::Kind::Slice, 2}, slope), 0.989, 0.004);
        COMPARE_NEAR(share(standing, 3 * slope), 0.989, 0.004);
        // A ranger hears the floor below it before a target at the rim.
        layout.viewers[0].nearestEcho = 3;
        COMPARE_NEAR(share(standing, 3 * std::sin(radians(30))), 0.99, 0.015);
    }

    void twoDiscsOverlapInALens()
    {
        const Beam beam{.maxRange = 6, .radius = 1};
        Layout layout = room({downward({0, 0, 3}, beam), downward({1, 0, 3}, beam)});
        // One sensor does not overlap itself.
        layout.viewers[0].fieldOfView.push_back(beamShape(beam));
        const Map map = mapOf(layout, standing, 0.01);
        const double lens = 2 * pi / 3 - std::sqrt(3) / 2;
        COMPARE_NEAR(map.area(Cover::Overlap), lens, 0.01);
        COMPARE_NEAR(map.area(Cover::SeenOnce), 2 * (pi - lens), 0.02);
    }

    void aWallCastsAShadowAndIsNoFloor()
    {
        Layout layout = room({scanner({0, 0, 0.5}, 3600, 20)});
        layout.bodies.push_back(box({2.02, 0, 1}, {0.04, 2, 2}));
        const Map map = mapOf(layout, standing, 0.01);
        COMPARE_NEAR(map.area(Cover::Excluded), 0.08, 1e-6);
        // A trapezium from x = 2 to 5, less the half of a ray's width along each slanting side.
        const double shadow = (2 + 5) / 2.0 * 3 - 0.08 - rayWidth * std::hypot(3, 1.5);
        COMPARE_NEAR(map.area(Cover::Blind), shadow, 0.06);
        QCOMPARE(map.at(2.06, 0.7), Cover::Blind);
    }

    void aPlanarScanSeesTargetsThatReachIt()
    {
        const Layout layout = room({scanner({0, 0, 0.5}, 720, 3)});
        COMPARE_NEAR(seenArea(layout, standing), pi * 9, 0.1);
        COMPARE_NEAR(seenArea(layout, {Target::Kind::Slice, 0.55}), pi * 9, 0.1);
        QCOMPARE(seenArea(layout, {Target::Kind::Standing, 0.45}), 0);
        QCOMPARE(seenArea(layout, slice), 0);
        COMPARE_NEAR(seenArea(room({scanner({0, 0, 0.5}, 4, 3)}), standing),
                     12 * rayWidth - rayWidth * rayWidth, 0.01);
    }

    void linesAreRaysOrTheOutlineOfAFan()
    {
        const Pose pose{{0, 0, 0.5}, {}};
        const Shape ray{Lines{{{}, {4, 0, 0}}}};
        COMPARE_NEAR(seenArea(room({{pose, {ray}}}), standing), 4 * rayWidth, 0.01);
        const Shape outline{polyline({{4, -2, 0}, {4, 0, 0}, {4, 2, 0}})};
        COMPARE_NEAR(seenArea(room({{pose, {outline}}}), standing), 8 + rayWidth * std::hypot(4, 2), 0.15);
    }

    void aVolumeReachesThroughBodiesUnlessItRanges()
    {
        Layout layout = room({{{{0, 0, -0.05}, {}}, {{Geometry(Box{{2, 1, 0.6}})}}}});
        COMPARE_NEAR(seenArea(layout, standing), 2, 1e-6);
        layout.viewers[0].needsLineOfSight = true;
        QCOMPARE(seenArea(layout, standing), 0);
    }

    void onlyTheLevelsOwnFloorAndSensorsCount()
    {
        const Beam beam{.maxRange = 9, .radius = 0.5};
        Layout layout = room({downward({0, 0, 5}, beam), downward({-3, 0, 2.5}, beam)});
        layout.bodies.push_back(box({0, 0, 2.9}, {8, 2, 0.2}, LevelId{1}));
        layout.bodies.push_back(box({20, 0, -0.5}, {30, 30, 1}, LevelId::Every));
        layout.level = LevelId{0};
        const Map lower = mapOf(layout, standing);
        COMPARE_NEAR(lower.area(Cover::Blind) + lower.area(Cover::SeenOnce), 100, 1e-6);
        QCOMPARE(lower.at(0, 0), Cover::Blind);
        QCOMPARE(lower.at(-3, 0), Cover::SeenOnce);
        layout.level = LevelId{1};
        layout.floorZ = 3;
        const Map upper = mapOf(layout, standing);
        COMPARE_NEAR(upper.area(Cover::Blind) + upper.area(Cover::SeenOnce), 16, 1e-6);
        QCOMPARE(upper.at(0, 0), Cover::SeenOnce);
        QCOMPARE(upper.at(-3, 0), Cover::Blind);
    }

    void aWorldWithoutAFloorGetsARectangle()
    {
        QVERIFY(mapOf({}, standing).cells.empty());
        const Map map = mapOf({{}, {downward({7, 7, 2}, {.maxRange = 3, .radius = 0.5})}}, standing);
        COMPARE_NEAR(map.area(Cover::Blind), 4 - pi / 4, 0.01);
    }

    void theMeshesTileTheMap()
    {
        const Beam beam{.maxRange = 6, .radius = 1};
        const Map map = mapOf(room({downward({0, 0, 3}, beam), downward({1, 1, 3}, beam)}), standing, 0.05);
        for (const Cover kind : {Cover::Blind, Cover::SeenOnce, Cover::Overlap}) {
            const Mesh mesh = meshOf(map, kind);
            double area = 0;
            for (std::size_t i = 0; i < mesh->triangles.size(); ++i) {
                const auto [a, b, c] = triangleOf(*mesh, i);
                area += (b - a).cross(c - a).z / 2;
                const Vec3 centre = (a + b + c) / 3;
                QCOMPARE(map.at(map.grid.x + centre.x, map.grid.y + centre.y), kind);
            }
            COMPARE_NEAR(area, map.area(kind), 1e-6);
            QVERIFY(mesh->triangles.size() < 400);
        }
    }

    /// Brute force: put a post there, run the simulation, and see whose reading changes.
    void itPredictsWhichSensorsNoticeAPost()
    {
        const QJsonObject empty = patched(yard, {{"duration_s", 0.1}});
        const FinishedRun before = runScenario(empty);
        const Map map = mapOf(layoutAt(*before.record, {}), standing);
        Random random(1, "posts");
        std::map<Cover, int> tried;
        for (int attempt = 0; attempt < 400; ++attempt) {
            const double x = random.uniform(-4.7, 2.5);
            const double y = random.uniform(-4.7, 3);
            const Cover cell = map.at(x, y);
            // Near a border, the post's own width decides.
            bool isClear = cell != Cover::Excluded && tried[cell] < 40;
            for (int i = 0; i < 8; ++i)
                isClear = isClear && map.at(x + 0.2 * std::cos(i), y + 0.2 * std::sin(i)) == cell;
            if (!isClear)
                continue;
            ++tried[cell];
            const QJsonObject post{{"id", "post"},
                                   {"type", "cylinder"},
                                   {"position", QJsonArray{x, y, 0.5}},
                                   {"radius_m", 0.03},
                                   {"height_m", 1}};
            const FinishedRun after = runScenario(patched(empty, {{"world.objects.post", post}}));
            int noticed = 0;
            for (const char* name : {"laser.scan.true", "ranger.range.true"})
                noticed += !std::ranges::equal(before.channel(name).values(0), after.channel(name).values(0));
            QVERIFY2(noticed == static_cast<int>(cell) - 1, qPrintable(QString("at %1, %2").arg(x).arg(y)));
        }
        QVERIFY(tried[Cover::Blind] == 40 && tried[Cover::SeenOnce] == 40);
    }

    void itFollowsAMovingMountInARecording()
    {
        const FinishedRun run = runScenario(yard);
        const Scratch scratch;
        RecordingWriter(scratch.path("yard.swrun"), yard, run.record).finish(run.summary);
        const auto record = readRecording(scratch.path("yard.swrun")).record;
        const Map start = mapOf(layoutAt(*record, {}), standing);
        const Map later = mapOf(layoutAt(*record, std::chrono::seconds(4)), standing);
        QCOMPARE(start.at(-1.2, -3), Cover::SeenOnce);
        QCOMPARE(start.at(2, -3), Cover::Blind);
        QCOMPARE(later.at(2, -3), Cover::SeenOnce);
        QCOMPARE(later.at(-0.25, -3), Cover::Excluded);
    }

    void aSensorWithAFaultSeesNothing()
    {
        const auto fault =
            parseObject(R"({"type": "set_fault", "at_s": 2, "sensor": "laser", "fault": "dead"})");
        const FinishedRun run = runScenario(patched(yard, {{"commands", QJsonArray{fault}}}));
        QCOMPARE(layoutAt(*run.record, std::chrono::seconds(1)).viewers.size(), 2U);
        QCOMPARE(layoutAt(*run.record, std::chrono::seconds(3)).viewers.size(), 1U);
    }
};

SIMWRIGHT_SUITE(CoverageTest)
#include "CoverageTest.moc"
