#include "Bench.h"

#include "core/record/Snapshot.h"

#include <QJsonDocument>

using namespace simwright;
using namespace simwright::testing;

namespace {

const WorldPlugin& rig()
{
    return builtinRegistry().find(PluginKind::World, "rig")->as<WorldPlugin>();
}

/// The object that a tool adds, as JSON, or nothing.
QByteArray drawn(const QString& tool, const std::vector<Vec3>& points)
{
    const Patch patch =
        rig().applyTool({tool, points, {}, [](const QString&) { return QString("new"); }}, {});
    const bool addsOne = patch.size() == 1 && patch.front().path == "world.objects.new";
    return addsOne ? QJsonDocument(patch.front().value.toObject()).toJson() : QByteArray();
}

/// The distance to the first blocked square of a grid of 1 m cells, by small steps.
double marchedRange(const std::vector<QByteArray>& rowsUpwards, const Vec3& from, double yaw)
{
    for (double range = 0; range < 20; range += 1e-4) {
        const auto column = static_cast<qsizetype>(std::floor(from.x + range * std::cos(yaw)));
        const auto row = static_cast<qsizetype>(std::floor(from.y + range * std::sin(yaw)));
        if (row < 0 || row >= std::ssize(rowsUpwards) || column < 0 || column >= rowsUpwards[row].size())
            break;
        if (rowsUpwards[row][column] == 0)
            return range;
    }
    return noReturn;
}

} // namespace

class RigTest : public QObject {
    Q_OBJECT

private slots:
    void solidsAreWhereTheySay()
    {
        const Vec3 eye{0, 0.3, 1};
        COMPARE_NEAR(
            rangeFrom(eye, 0, R"({"id": "a", "type": "box", "position": [5, 0, 1], "size": [2, 1, 1]})"), 4,
            1e-5);
        COMPARE_NEAR(
            rangeFrom(eye, 0,
                      R"({"id": "a", "type": "box", "position": [5, 0, 1], "rotation_deg": [0, 0, 45]})"),
            5.3 - std::sqrt(0.5), 1e-5);
        COMPARE_NEAR(
            rangeFrom(eye, 0, R"({"id": "a", "type": "cylinder", "position": [5, 0, 0.8], "radius_m": 0.5})"),
            4.6, 1e-5);
        COMPARE_NEAR(
            rangeFrom(eye, 0, R"({"id": "a", "type": "sphere", "position": [5, 0, 1.4], "radius_m": 1.3})"),
            3.8, 1e-5);
    }

    void aClosedWallHasNoGapInsideOrOut()
    {
        const QByteArray room =
            R"({"id": "w", "type": "wall", "thickness_m": 0.2, "closed": true, "points": [[-2, -2], [2, -2], [2, -2], [2, 2], [-2, 2]]})";
        for (double yaw = 0; yaw < 360; yaw += 22.5) {
            const double nearerAxis =
                std::max(std::abs(std::cos(radians(yaw))), std::abs(std::sin(radians(yaw))));
            COMPARE_NEAR(rangeFrom({0, 0, 1}, yaw, room), 1.9 / nearerAxis, 1e-5);
        }
        COMPARE_NEAR(rangeFrom({-5, -2.09, 1}, 0, room), 2.9, 1e-5);
        QVERIFY(isNoReturn(rangeFrom({0, 0, 2.6}, 0, room)));
    }

    void anOpenWallHasEndsAndMayHang()
    {
        const QByteArray lintel =
            R"({"id": "w", "type": "wall", "points": [[2, 0], [6, 0], [3, 0]], "base_m": 2, "height_m": 1})";
        COMPARE_NEAR(rangeFrom({0, 0, 2.5}, 0, lintel), 2, 1e-5);
        COMPARE_NEAR(rangeFrom({9, 0, 2.5}, 180, lintel), 3, 1e-5);
        QVERIFY(isNoReturn(rangeFrom({0, 0, 1.9}, 0, lintel)));
        const FinishedRun unfinished =
            runScenario(rigWith(R"({"id": "w", "type": "wall", "points": [[1, 1]]})"));
        VERIFY_CONTAINS(unfinished.warnings.at(0).text(), "world.objects.w.points: a wall needs two points");
    }

    void meshesTakeTheirUnitAndUpAxis()
    {
        const Scratch folder;
        folder.write("sheet.obj", "v 300 0 -100\nv 300 0 100\nv 300 200 100\nv 300 200 -100\nf 1 2 3 4\n");
        const QByteArray mesh =
            R"({"id": "m", "type": "mesh", "file": "sheet.obj", "unit": "cm", "scale": 2)";
        COMPARE_NEAR(rangeFrom({0, -1, 3}, 0, mesh + R"(, "up": "y"})", folder.path()), 6, 1e-5);
        QVERIFY(isNoReturn(rangeFrom({0, -1, 3}, 0, mesh + '}', folder.path())));
        VERIFY_CONTAINS(inputErrorOf([] { runScenario(rigWith(R"({"id": "m", "type": "mesh"})")); }),
                        "world.objects.m.file");
    }

    void aRosMapAgreesWithMarchingThroughItsCells()
    {
        constexpr int side = 9;
        Random random(1, "maps");
        const Scratch folder;
        folder.write("map.yaml", "image: map.pgm\nresolution: 1\norigin: [3, -2, 0.5]\n");
        const Pose origin{{3, -2, 0}, Quat::fromYaw(0.5)};
        const Vec3 eye{4.3, 4.6, 1};
        for (int trial = 0; trial < 8; ++trial) {
            std::vector<QByteArray> rows(side, QByteArray(side, '\xfe'));
            for (int blocked = 0; blocked < 25; ++blocked)
                rows[random.below(side)][static_cast<qsizetype>(random.below(side))] = 0;
            rows[4][4] = '\xfe';
            folder.write("map.pgm", "P5 9 9 255\n" + QByteArrayList(rows.rbegin(), rows.rend()).join());
            QJsonObject scenario =
                rigWith(R"({"id": "map", "type": "ros_map", "file": "map.yaml"})", R"("duration_s": 0.01)");
            scenario["sensors"] = QJsonArray{QJsonObject{{"id", "s"},
                                                         {"type", "lidar"},
                                                         {"mount", "world"},
                                                         {"position", toJson(origin * eye)},
                                                         {"fov_deg", 360},
                                                         {"resolution_deg", 5}}};
            const FinishedRun run = runScenario(scenario, folder.path());
            const Signal& scan = run.channel("s.scan");
            for (int beam = 0; beam < scan.info().width; ++beam) {
                const double expected = marchedRange(rows, eye, radians(5 * beam - 180) - 0.5);
                COMPARE_NEAR(std::min(scan.value(0, beam), 99.0), std::min(expected, 99.0), 1e-3);
            }
        }
    }

    void aRosMapMergesCellsAndMayBlockTheUnknown()
    {
        const Scratch folder;
        folder.write("map.yaml", "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\n");
        folder.write("map.pgm", "P2 5 3 255\n255 205 0 0 0\n255 205 0 0 0\n255 205 0 0 0\n");
        const QByteArray map = R"({"id": "map", "type": "ros_map", "file": "map.yaml")";
        COMPARE_NEAR(rangeFrom({0, 1.5, 1}, 0, map + '}', folder.path()), 2, 1e-5);
        COMPARE_NEAR(rangeFrom({0, 1.5, 1}, 0, map + R"(, "unknown": "blocked"})", folder.path()), 1, 1e-5);
        const Body body =
            runScenario(rigWith(map + '}'), folder.path()).record->read([](const Catalog& catalog) {
                return catalog.bodies.back().body;
            });
        const TriangleMesh& mesh = *std::get<Mesh>(body.geometry);
        QCOMPARE(mesh.triangles.size(), 10U);
        for (const auto& [a, b, c] : mesh.triangles) {
            const Vec3 corner = mesh.vertices[a];
            QVERIFY(
                (mesh.vertices[b] - corner).cross(mesh.vertices[c] - corner).dot(corner - Vec3{3.5, 1.5, 1}) >
                0);
        }
    }

    void aMapIsBuiltAgainOnlyIfItChanges()
    {
        const Scratch folder;
        folder.write("map.yaml", "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\n");
        folder.write("map.pgm", "P2 1 1 1 0");
        Resources resources(builtinRegistry());
        const auto meshWith = [&](const QByteArray& setting) {
            Scenario scenario;
            scenario.json =
                rigWith(R"({"id": "map", "type": "ros_map", "file": "map.yaml", )" + setting + '}');
            scenario.folder = folder.path();
            return previewOf(scenario, resources).record->read([](const Catalog& catalog) {
                return std::get<Mesh>(catalog.bodies.back().body.geometry);
            });
        };
        const Mesh first = meshWith(R"("height_m": 2)");
        QVERIFY(meshWith(R"("position": [1, 0, 0])") == first);
        QVERIFY(meshWith(R"("height_m": 3)") != first);
        folder.write("map.pgm", "P2 3 1 1 0 1 0");
        QCOMPARE(meshWith(R"("height_m": 2)")->triangles.size(), 2 * first->triangles.size());
    }

    void bodiesCarryTheirSurfaceAndItem()
    {
        const FinishedRun run = runScenario(
            rigWith(R"({"id": "cat", "type": "sphere", "category": "pet", "temperature_c": 38, "metal": 0.1,
            "motion": "waypoints", "waypoints": [[3, 0]]})"));
        const auto bodies = run.record->read([](const Catalog& catalog) { return catalog.bodies; });
        QVERIFY(bodies.at(0).body.layer == "floor" && bodies.at(0).body.item.isEmpty());
        const Body& cat = bodies.at(1).body;
        QCOMPARE(cat.item, "world.objects.cat");
        QCOMPARE(cat.category, "pet");
        QCOMPARE(cat.color, (Color{0xcc, 0x79, 0xa7}));
        QCOMPARE(
            cat.material,
            (Material{{material::temperatureC, 38}, {material::metal, 0.1}, {material::reflectivity, 0.5}}));
        const Shapes shapes = snapshotAt(*run.record, {}).shapes;
        const auto path = std::ranges::find(shapes, "paths", &Shape::layer);
        QVERIFY(path != shapes.end());
        QCOMPARE(std::get<Lines>(path->figure).ends.back(), (Vec3{3, 0, 0.5}));
    }

    void mountsRideOnEachOtherInAnyOrder()
    {
        const FinishedRun run = runScenario(rigWith(R"(
            {"id": "tip", "type": "mount", "motion": "ride", "parent": "mast", "position": [1, 0, 0]},
            {"id": "mast", "type": "mount", "motion": "ride", "parent": "cart", "position": [0, 0, 2], "rotation_deg": [0, 0, 90]},
            {"id": "cart", "type": "mount", "position": [0, 0, 0], "motion": "waypoints", "waypoints": [[0, 5]]})"));
        COMPARE_NEAR((mountPose(run, "tip", 10).position - Vec3{-1, 5, 2}).length(), 0, 1e-9);
        QCOMPARE(mountPose(run, "default", 0), (Pose{{0, 0, 1}, {}}));
        const auto errorOf = [](const QByteArray& objects) {
            return inputErrorOf([&] { runScenario(rigWith(objects)); });
        };
        VERIFY_CONTAINS(errorOf(R"({"id": "a", "type": "mount", "motion": "ride", "parent": "a"})"),
                        "world.objects.a.parent");
        VERIFY_CONTAINS(errorOf(R"({"id": "world", "type": "box"})"), "choose another id");
    }

    void coldAirReachesTheSensors()
    {
        QJsonObject scenario = parseObject(R"({"format": 1, "duration_s": 0.01,
            "world": {"type": "rig", "air_temperature_c": -20, "objects": [{"id": "b", "type": "box", "position": [2.9, 0, 1]}]},
            "sensors": [{"id": "s", "type": "ultrasonic", "temperature": "world"}]})");
        COMPARE_NEAR(runScenario(scenario).channel("s.range").value(0), 2.59, 0.011);
    }

    void toolsMakeWhatWasDrawn()
    {
        const Vec3 eye{0, 0, 0.3};
        COMPARE_NEAR(rangeFrom(eye, 0, drawn("box", {{5, 1, 0}, {3, -1, 0}})), 3, 1e-5);
        COMPARE_NEAR(rangeFrom(eye, 0, drawn("cylinder", {{5, 0, 0}, {5, 2, 0}})), 3, 1e-5);
        COMPARE_NEAR(
            rangeFrom(eye, 180,
                      drawn("wall", {{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}, {-2, 2, 0}, {-2, -1.97, 0}})),
            1.95, 1e-5);
        QCOMPARE(mountPose(runScenario(rigWith(drawn("mount", {{1, 2, 2.5}}))), "new", 0).position,
                 (Vec3{1, 2, 2.5}));
        const FinishedRun moved = runScenario(rigWith(drawn("mover", {{1, 1, 0}, {1, 5, 0}, {1, 5, 0}})));
        COMPARE_NEAR((mountPose(moved, "new", 5).position - Vec3{1, 5, 0.2}).length(), 0, 1e-9);
        QVERIFY(drawn("box", {{1, 1, 0}, {4, 1, 0}}).isEmpty());
        QVERIFY(drawn("wall", {{1, 1, 0}, {1, 1, 0}}).isEmpty());
        QVERIFY(drawn("mount", {}).isEmpty());
    }

    void theStarterSeesTheWallAndThePerson()
    {
        QJsonObject starter = rig().starter();
        starter["format"] = 1;
        const RunSummary summary = runScenario(starter).summary;
        COMPARE_NEAR(summary.metrics.at("sensors.s1.range.max"), 5.95, 0.011);
        COMPARE_NEAR(summary.metrics.at("sensors.s1.range.min"), 2.75, 0.011);
    }

    void examplesRunAndShowWhatTheyDescribe_data()
    {
        QTest::addColumn<QString>("metric");
        QTest::addColumn<double>("expected");
        QTest::newRow("doorway") << "sensors.ceiling.range.min" << 2.4 - 1.75;
        QTest::newRow("approach") << "compare.range.bias" << -0.03;
        QTest::newRow("drop-test") << "sensors.over_puck.range.min" << 2.8;
        QTest::newRow("storeroom") << "sensors.lidar.scan.no_return_count" << 0.0;
    }

    void examplesRunAndShowWhatTheyDescribe()
    {
        QFETCH(QString, metric);
        QFETCH(double, expected);
        const QString folder = sourcePath("scenarios/rig");
        const QJsonObject example =
            parseObject(contentsOf(folder + '/' + QTest::currentDataTag() + ".sim.json"));
        const FinishedRun run = runScenario(example, folder);
        QVERIFY(run.warnings.empty());
        COMPARE_NEAR(run.summary.metrics.at(metric), expected, 0.015);
    }
};

SIMWRIGHT_SUITE(RigTest)
#include "RigTest.moc"
