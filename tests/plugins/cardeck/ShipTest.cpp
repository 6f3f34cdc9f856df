#include "Yard.h"

#include "cardeck/site/Footprint.h"

#include <QJsonArray>

using namespace simwright;
using namespace simwright::testing;

namespace {

constexpr double centreLine = -15.3;
const QByteArray ranger =
    R"("sensors": [{"id": "s", "type": "ultrasonic", "position": [78.1, 0, 2.4], "rotation_deg": [0, 90, 0]}])";

QJsonObject withWorld(QJsonObject scenario, const QString& key, const QJsonValue& value)
{
    QJsonObject world = scenario["world"].toObject();
    world[key] = value;
    scenario["world"] = world;
    return scenario;
}

double lastOf(const Signal& signal)
{
    return signal.value(signal.size() - 1);
}

} // namespace

class ShipTest : public QObject {
    Q_OBJECT

private slots:
    void theFullShipHasItsLaneMetres()
    {
        std::map<bool, double> metresByFreight;
        const QJsonObject ship = emptyShipWith({}, {});
        for (const QJsonValue object : ship["world"]["objects"].toArray()) {
            if (object["type"] == "lane")
                metresByFreight[object["classes"].toString().contains("VehLH")] +=
                    (vec3FromJson(object["points"][1]) - vec3FromJson(object["points"][0])).length();
        }
        COMPARE_NEAR(metresByFreight[true], 1970, 1);
        COMPARE_NEAR(metresByFreight[false], 900, 1);
    }

    void heelFollowsTheMoment_data()
    {
        QTest::addColumn<QString>("end");
        QTest::addColumn<double>("x");
        QTest::newRow("bow") << "bow" << 30.25 + 6;
        QTest::newRow("stern") << "stern" << 181.75 - 6;
    }

    void heelFollowsTheMoment()
    {
        const QFETCH(QString, end);
        const QFETCH(double, x);
        const QJsonObject scenario = emptyShipWith(
            R"({"id": "bus", "type": "vehicles", "class": "Bus", "count": 3, "mass_t": 400})",
            R"({"type": "set_lane", "lane": "d3l9"}, {"type": "set_light", "loading_lane": "queue4", "deck": "deck3"})");
        const FinishedRun run = runScenario(withWorld(scenario, "loading", end));
        COMPARE_NEAR(positionOf(run, "bus_1").x, x, 0.02);
        const double expected = degrees(std::atan(3 * 400 * 13 / (26'000 * 2.5)));
        COMPARE_NEAR(lastOf(run.channel("heel")), expected, 1e-9);
        COMPARE_NEAR(run.summary.metrics.at("max_heel_deg"), expected, 1e-9);
    }

    void aClassIsSpreadEvenlyAndALightReleasesOneEveryFiveSeconds()
    {
        const FinishedRun run = runScenario(emptyShipWith(
            R"({"id": "car", "type": "vehicles", "class": "Car", "count": 30})",
            R"({"type": "set_lane", "lane": "d3l5"}, {"type": "set_light", "loading_lane": "queue7", "at_s": 10})"));
        const Signal& waiting = run.channel("vehicles.waiting");
        for (const auto& [seconds, count] :
             {std::pair{9.0, 30.0}, {11, 29}, {14.9, 29}, {16, 28}, {31, 25}, {200, 25}})
            QCOMPARE(waiting.value(waiting.countUpTo(fromSeconds(seconds)) - 1), count);
        QCOMPARE(run.summary.metrics.at("vehicles_on_board"), 5.0);
    }

    void aDriverRefusesADeckThatIsTooLow()
    {
        const FinishedRun run =
            runScenario(emptyShipWith(R"({"id": "bus", "type": "vehicles", "class": "Bus"})",
                                      R"({"type": "set_light", "loading_lane": "queue4", "deck": "deck6"})"));
        QCOMPARE(run.summary.metrics.at("vehicles_ashore"), 1.0);
        const std::vector<Event> refusals = eventsOf(run, "refusal");
        VERIFY_CONTAINS(refusals.at(0).text, "too high for Deck 6");
    }

    void rampsLeadToTheTopDeckAndWaitForWhoeverIsOnThem()
    {
        const FinishedRun run = runScenario(emptyShipWith(
            R"({"id": "car", "type": "vehicles", "class": "Car", "door": "bow5", "check_in_s": 20})",
            R"({"type": "set_ramp", "ramp": "ramp_bow"}, {"type": "set_ramp", "ramp": "ramp_bow", "open": false, "at_s": 24},
               {"type": "set_lane", "lane": "d6l2", "at_s": 60},
               {"type": "set_phase", "phase": "unloading", "at_s": 120}, {"type": "set_lane", "lane": "d6l2", "at_s": 121},
               {"type": "set_ramp", "ramp": "ramp_stern", "at_s": 150})"));
        QCOMPARE(stateOf(run, "ramp_bow", 5), QString("lowering"));
        QCOMPARE(stateOf(run, "ramp_bow", 13), QString("lowered"));
        QCOMPARE(stateOf(run, "ramp_bow", 59), QString("rising"));
        QCOMPARE(stateOf(run, "ramp_bow", 80), QString("raised"));
        COMPARE_NEAR((positionOf(run, "car_1", 155) - Vec3{49.75 + 2.2, centreLine + 1.35, 11.1}).length(), 0,
                     0.02);
        QCOMPARE(run.summary.metrics.at("vehicles_on_board"), 0.0);
        QCOMPARE(firstPenetration(run, 0.5), QString());
    }

    void rigsFromAllLanesMergeAtTheExit()
    {
        QByteArrayList objects;
        QByteArrayList commands{R"({"type": "set_phase", "phase": "unloading", "at_s": 50})"};
        for (int lane = 1; lane <= 9; ++lane) {
            objects.append(
                QString(
                    R"({"id": "rig%1", "type": "vehicles", "class": "VehLH", "count": 2, "lane": "d3l%1"})")
                    .arg(lane)
                    .toUtf8());
            for (const int at : {0, 51})
                commands.append(QString(R"({"type": "set_lane", "lane": "d3l%1", "at_s": %2})")
                                    .arg(lane)
                                    .arg(at)
                                    .toUtf8());
        }
        const FinishedRun run = runScenario(emptyShipWith(objects.join(','), commands.join(',')));
        QCOMPARE(run.summary.metrics.at("most_vehicles_on_board"), 18.0);
        QCOMPARE(run.summary.metrics.at("vehicles_on_board"), 0.0);
        QCOMPARE(run.summary.metrics.at("collisions"), 0.0);
        QCOMPARE(firstPenetration(run, 0.5), QString());
    }

    void allQueuesMergeWithEveryLightGreen()
    {
        QByteArrayList commands;
        for (const char* lane : {"d3l2", "d3l5", "d3l8", "d5l1", "d5l8"})
            commands.append(QString(R"({"type": "set_lane", "lane": "%1"})").arg(lane).toUtf8());
        for (int queue = 1; queue <= 16; ++queue)
            commands.append(QString(R"({"type": "set_light", "loading_lane": "queue%1", "deck": "deck%2"})")
                                .arg(queue)
                                .arg(queue % 2 == 0 ? 3 : 5)
                                .toUtf8());
        const FinishedRun run =
            runScenario(emptyShipWith(R"({"id": "rig", "type": "vehicles", "class": "VehLH", "count": 6},
            {"id": "car", "type": "vehicles", "class": "Car", "count": 18},
            {"id": "bike", "type": "vehicles", "class": "MCYCLE", "count": 3})",
                                      commands.join(',')));
        QCOMPARE(lastOf(run.channel("vehicles.parked")), 27.0);
        QCOMPARE(run.summary.metrics.at("collisions"), 0.0);
        QCOMPARE(firstPenetration(run, 0.5), QString());
    }

    void nothingTouchesWhileTheFullShipLoadsAndUnloads()
    {
        const QJsonObject ship = parseObject(contentsOf(sourcePath("scenarios/cardeck/full-ship.sim.json")));
        const FinishedRun run = runScenario(withWorld(ship, "unload", true));
        QVERIFY(run.summary.metrics.at("most_vehicles_on_board") >= 400);
        QCOMPARE(run.summary.metrics.at("vehicles_on_board"), 0.0);
        QCOMPARE(firstPenetration(run, 2), QString());
    }

    void theShipTurnsRoundOnlyWhileItIsEmpty()
    {
        const QByteArray car = R"({"id": "car", "type": "vehicles", "class": "Car"})";
        const QByteArray load = R"({"type": "set_lane", "lane": "d3l5"},
            {"type": "set_light", "loading_lane": "queue7", "at_s": 10}, )";
        const FinishedRun run =
            runScenario(emptyShipWith(car, load + R"({"type": "set_loading", "end": "stern", "at_s": 5})"));
        QVERIFY(positionOf(run, "car_1", 4).x > 212 && positionOf(run, "car_1", 6).x < 0);
        COMPARE_NEAR(positionOf(run, "car_1").x, 181.75 - 2.2, 0.02);
        VERIFY_CONTAINS(inputErrorOf([&] {
                            runScenario(emptyShipWith(
                                car, load + R"({"type": "set_loading", "end": "stern", "at_s": 20})"));
                        }),
                        "under way");
    }

    void readingsComeInSixBitsWithTheNoiseThatIsSet()
    {
        const QByteArray car = laneAt("a", 0, R"("open": true)") +
                               R"(, {"id": "car", "type": "vehicles", "class": "Car", "height_m": 1.47})";
        const FinishedRun run = runScenario(yardWith(
            car, {}, ranger + R"(, "commands": [{"type": "set_noise", "percent": 30, "at_s": 40}])"));
        const Signal& range = run.channel("s.range");
        QCOMPARE(range.value(0), 2.4);
        // 93 cm is sent as the code of 91 to 100.
        QCOMPARE(range.value(range.countUpTo(fromSeconds(39)) - 1), 1.0);
        int replaced = 0;
        for (std::size_t i = range.countUpTo(fromSeconds(40)); i < range.size(); ++i) {
            const double code = range.value(i) * 10 - 2;
            QVERIFY(std::abs(code - std::round(code)) < 1e-9 && code > -0.5 && code < 63.5);
            replaced += range.value(i) != 1.0 ? 1 : 0;
        }
        COMPARE_NEAR(replaced, 800 * 0.3, 45);
    }

    void anLedTurnsRedOverAStandingVehicle()
    {
        const FinishedRun run = runScenario(yardWith(
            laneAt("a", 0, R"("open": true)") + R"(, {"id": "car", "type": "vehicles", "class": "Car"})", {},
            ranger + R"(, "strategies": [{"id": "d", "type": "fusion_detector"}])"));
        QCOMPARE(stateOf(run, "a_19", 10), QString("green"));
        QCOMPARE(stateOf(run, "a_19"), QString("red"));
        QCOMPARE(stateOf(run, "a_18"), QString("green"));
    }

    void badInputNamesItsPlace_data()
    {
        QTest::addColumn<QByteArray>("object");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* object, const char* message) {
            QTest::newRow(message) << QByteArray(object) << QString(message);
        };
        row(R"("type": "lane", "points": [[1, 1], [1, 1]])", "x.points: it needs two points");
        row(R"("type": "lane", "points": [[1, 1], [9, 1]], "deck": "roof")",
            "x.deck: there is no deck 'roof'; choose from floor");
        row(R"("type": "lane", "points": [[1, 1], [9, 1]], "classes": "car; Tank")",
            "x.classes: there is no class 'Tank'");
        row(R"("type": "lane", "points": [[1, 1], [9, 1]], "red_leds": "1, two")", "x.red_leds: 'two'");
        row(R"("type": "ramp", "points": [[1, 1], [9, 1]], "to_deck": "floor")",
            "x.to_deck: a ramp must lead");
        row(R"("type": "deck", "outline": [[1, 1], [9, 1]])", "x.outline: it needs at least three");
        row(R"("type": "vehicles", "lane": "a", "height_m": 5)", "x.lane: a vehicle 5 m high");
        row(R"("type": "person")", "x.points: it needs a point");
    }

    void badInputNamesItsPlace()
    {
        const QFETCH(QByteArray, object);
        const QFETCH(QString, message);
        VERIFY_CONTAINS(
            inputErrorOf([&] { runScenario(yardWith(laneAt("a", 0) + R"(, {"id": "x", )" + object + '}')); }),
            "test.sim.json: world.objects." + message);
    }

    void aLaneThatCannotWorkGetsAWarning_data()
    {
        QTest::addColumn<QByteArray>("objects");
        QTest::addColumn<QString>("warning");
        QTest::newRow("side by side") << laneAt("x", 3) << "";
        QTest::newRow("overlap") << laneAt("x", 2) << "it overlaps a";
        QTest::newRow("edge") << laneAt("x", 14) << "it reaches beyond the outline of floor";
        QTest::newRow("pillar") << laneAt("x", 6) +
                                       R"(, {"id": "p", "type": "pillar", "position": [50, 7, 0]})"
                                << "p stands in it";
        QTest::newRow("out of sight")
            << QByteArray(R"({"id": "x", "type": "lane", "points": [[90, 6], [110, 6]]})")
            << "no driver from an entrance can both see its LEDs and turn into it";
    }

    void aLaneThatCannotWorkGetsAWarning()
    {
        const QFETCH(QByteArray, objects);
        const QFETCH(QString, warning);
        const FinishedRun run =
            runScenario(yardWith(laneAt("a", 0) + R"(, {"id": "bus", "type": "vehicles"}, )" + objects));
        QCOMPARE(run.warnings.size(), warning.isEmpty() ? 0U : 1U);
        if (!warning.isEmpty())
            VERIFY_CONTAINS(run.warnings.front().text(), "world.objects.x: " + warning);
    }

    void footprintsOverlapAsTheirPointsDo()
    {
        Random random(1, "footprints");
        const auto draw = [&] {
            const double angle = random.uniform(-pi, pi);
            return cardeck::Footprint{{random.uniform(-3, 3), random.uniform(-3, 3), 0},
                                      {std::cos(angle), std::sin(angle), 0},
                                      random.uniform(0.5, 3),
                                      random.uniform(0.3, 1)};
        };
        const auto sharePoint = [](const cardeck::Footprint& a, const cardeck::Footprint& b) {
            constexpr int steps = 60;
            for (int i = -steps; i <= steps; ++i) {
                for (int j = -steps; j <= steps; ++j) {
                    const Vec3 offset = a.centre + a.axis * (a.halfLength * i / steps) +
                                        a.left() * (a.halfWidth * j / steps) - b.centre;
                    if (std::abs(offset.dot(b.axis)) < b.halfLength &&
                        std::abs(offset.dot(b.left())) < b.halfWidth)
                        return true;
                }
            }
            return false;
        };
        for (int i = 0; i < 500; ++i) {
            const cardeck::Footprint a = draw();
            const cardeck::Footprint b = draw();
            QVERIFY(a.overlaps(b) ? sharePoint(a, b.grown(0.06)) : !sharePoint(a, b));
        }
    }
};

SIMWRIGHT_SUITE(ShipTest)
#include "ShipTest.moc"
