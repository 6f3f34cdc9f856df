#include "cardeck/tools/Tools.h"
#include "Probe.h"
#include "cardeck/site/Layout.h"
#include "core/scenario/Path.h"
#include "core/scenario/SensorRows.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::cardeck;
using namespace simwright::testing;

namespace {

/// A garage that starts with nothing, and is made with the tools alone.
struct Garage {
    QJsonObject json{{"format", 1},
                     {"duration_s", 1},
                     {"world", QJsonObject{{"type", "cardeck"}, {"ship", QJsonObject{{"enabled", false}}}}}};
    QStringList taken;

    /// False if the tool changed nothing.
    bool use(const QString& tool, const std::vector<Vec3>& points, const QString& item = {})
    {
        const auto fresh = [&](const QString& stem) { return taken.emplace_back(freshId(stem, taken)); };
        const Patch patch = applyTool({tool, points, item, fresh}, worldOf(json));
        json = patched(json, patch);
        return !patch.empty();
    }

    Layout layout() const { return readLayout(worldOf(json), ShipEnd::Bow); }
    QJsonValue at(const QString& path) const { return valueAt(json, "world.objects." + path); }
};

Garage oneDeck()
{
    Garage garage;
    garage.use("deck", {{0, 0, 0}, {60, 0, 0}, {60, 30, 0}, {0, 30, 0}, {0, 0, 0}});
    return garage;
}

/// The upper deck covers x from 30 on, 5 m up.
Garage twoDecks()
{
    Garage garage = oneDeck();
    garage.use("deck", {{30, 0, 0}, {60, 0, 0}, {60, 30, 0}, {30, 30, 0}});
    return garage;
}

QStringList greenLeds(const Layout& layout)
{
    QStringList names;
    for (const LedId led : layout.site.leds.ids()) {
        if (layout.first.leds[led] == LedColor::Green)
            names.append(layout.site.leds[led].id);
    }
    return names;
}

} // namespace

class ToolsTest : public QObject {
    Q_OBJECT

private slots:
    void everyToolGivesAScenarioThatRuns()
    {
        Garage start = twoDecks();
        start.use("lane", {{2, 5, 0}, {50, 5, 0}});
        const std::vector<EditTool> tools = editTools(worldOf(start.json));
        QCOMPARE(tools.size(), 12);
        for (const EditTool& tool : tools) {
            std::vector<Vec3> points{{10, 5, 0}, {30, 12, 0}, {20, 25, 0}};
            points.resize(tool.gesture == Gesture::Point ? 1 : (tool.gesture == Gesture::Polyline ? 3 : 2));
            Garage garage = start;
            QVERIFY2(garage.use(tool.id, points), qPrintable(tool.id));
            const FinishedRun run = runScenario(garage.json);
            QCOMPARE(run.summary.simTime, fromSeconds(1));
        }
    }

    void aSlipOfTheMouseMakesNothing()
    {
        Garage garage = twoDecks();
        for (const char* tool : {"deck", "lane", "sensed_lane", "ramp", "wall", "zone", "door", "sign",
                                 "toggle_led", "toggle_lane"})
            QVERIFY2(!garage.use(tool, {{5, 5, 0}, {5.01, 5, 0}}), tool);
        QVERIFY(!garage.use("zone", {{5, 5, 0}, {15, 5, 0}}));
        QVERIFY(!garage.use("pillar", {}));
    }

    void toolsWaitForTheDecksThatTheyNeed()
    {
        Garage empty;
        QCOMPARE(editTools(worldOf(empty.json)).size(), 1);
        QVERIFY(!empty.use("pillar", {{1, 1, 0}}));
        QVERIFY(!oneDeck().use("ramp", {{1, 1, 0}, {20, 1, 0}}));
    }

    void aDeckGoesOverOrBesideTheOthers()
    {
        Garage garage = twoDecks();
        QCOMPARE(garage.at("deck1.outline").toArray().size(), 4);
        QCOMPARE(garage.at("deck2.floor_m").toDouble(), 5);
        garage.use("deck", {{0, 0, 0}, {0, 30, 0}, {-20, 30, 0}, {-20, 0, 0}});
        QCOMPARE(garage.at("deck3.floor_m").toDouble(-1), 0);
        // It crosses both, with no corner in either.
        garage.use("deck", {{40, -90, 0}, {44, -90, 0}, {44, 40, 0}, {40, 40, 0}});
        QCOMPARE(garage.at("deck4.floor_m").toDouble(), 10);

        garage.use("pillar", {{-5, 5, 0}});
        garage.use("pillar", {{35, 5, 0}});
        garage.use("pillar", {{35, 5, 5}});
        QCOMPARE(garage.at("pillar1.deck").toString(), "deck3");
        QCOMPARE(garage.at("pillar2.deck").toString(), "deck1");
        QCOMPARE(garage.at("pillar3.deck").toString(), "deck2");
    }

    void aRampLeadsUpIfItCan()
    {
        Garage garage = twoDecks();
        garage.use("ramp", {{5, 5, 0}, {30, 5, 0}});
        garage.use("ramp", {{30, 15, 5}, {5, 15, 5}});
        QCOMPARE(garage.at("ramp1.to_deck").toString(), "deck2");
        QCOMPARE(garage.at("ramp2.to_deck").toString(), "deck1");
    }

    void aDoorThatLeadsOffTheDeckIsAnExit()
    {
        Garage garage = oneDeck();
        garage.use("door", {{10, 0, 0}, {10, 4, 0}});
        garage.use("door", {{60, 9, 0}, {64, 9, 0}});
        const auto doors = garage.layout().site.doors;
        QVERIFY(doors.front().isEntrance && !doors.back().isEntrance);
        COMPARE_NEAR(doors.front().direction.y, 1, 1e-9);
    }

    void eachLedGetsASensorThatSeesTheFloor()
    {
        Garage garage = twoDecks();
        garage.use("zone", {{40, 2, 5}, {46, 9, 5}});
        garage.use("sensed_lane", {{31, 5, 5}, {52, 5, 5}, {56, 25, 5}});
        const auto leds = garage.layout().site.leds;
        const FinishedRun run = runScenario(garage.json);
        std::size_t count = 0;
        for (const QJsonValue& row : garage.json["sensors"].toArray()) {
            for (const SensorEntry& sensor : expandSensor(row.toObject())) {
                const Vec3 led = leds.at(count++).position;
                const Vec3 place = vec3FromJson(valueAt(sensor.json, "position"));
                QVERIFY((place + Vec3{0, 0, 5} - led).length() < 0.5);
                const double expected = place.x > 40 && place.x < 46 ? 2.4 : 4.6;
                COMPARE_NEAR(run.channel(sensor.id + ".range" + truthSuffix).value(0), expected, 1e-6);
            }
        }
        QCOMPARE(count, leds.size());
        QCOMPARE(garage.json["sensors"].toArray().size(), 4);
    }

    void aClickTogglesOneLedOrAWholeLane()
    {
        Garage garage = twoDecks();
        garage.use("lane", {{40, 5, 0}, {51, 5, 0}});
        garage.use("lane", {{40, 5, 5}, {51, 5, 5}});
        garage.use("toggle_led", {{44, 5, 5}});
        QCOMPARE(greenLeds(garage.layout()), QStringList{"lane2_2"});
        garage.use("toggle_led", {{49, 5, 0}}, "world.objects.lane2");
        garage.use("toggle_led", {{44, 5, 5}});
        QCOMPARE(greenLeds(garage.layout()), QStringList{"lane2_4"});
        garage.use("toggle_lane", {{44, 5, 5}});
        garage.use("toggle_lane", {{44, 5, 0}});
        QCOMPARE(greenLeds(garage.layout()), (QStringList{"lane1_1", "lane1_2", "lane1_3", "lane1_4"}));
    }
};

SIMWRIGHT_SUITE(ToolsTest)
#include "ToolsTest.moc"
