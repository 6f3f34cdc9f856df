#include "Rig.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

QJsonArray allThree(const QJsonObject& placement)
{
    QJsonArray sensors;
    for (const char* type : {"proximity", "contact", "gps"})
        sensors.append(with(sensor(type, {}, type), placement));
    return sensors;
}

QJsonObject starterOf(const QString& world)
{
    const PluginInfo* plugin = builtinRegistry().find(PluginKind::World, world);
    if (!plugin)
        throw std::runtime_error("there is no world " + world.toStdString());
    return with(plugin->as<WorldPlugin>().starter(), {{"format", 1}});
}

} // namespace

class OtherWorldsTest : public QObject {
    Q_OBJECT

private slots:
    void inTheWarehouse()
    {
        const auto robot = [](const QString& id, int column) {
            return QJsonObject{{"id", id}, {"type", "robot"}, {"cell", QJsonArray{2, column}}};
        };
        const QJsonArray rows{"#########", "#.......#", "#.......#", "#.......#", "#.......#", "#########"};
        for (const char* motion : {"continuous", "grid"}) {
            const QJsonObject world{{"type", "warehouse"},
                                    {"motion", motion},
                                    {"floor", QJsonObject{{"source", "painted"}, {"rows", rows}}},
                                    {"objects", QJsonArray{robot("robot1", 4), robot("robot2", 3)}}};
            const FinishedRun run = runScenario(
                with(starterOf("warehouse"),
                     {{"duration_s", 1}, {"world", world}, {"sensors", allThree({{"mount", "robot*"}})}}));
            // The other robot's rim is behind it, and the north wall on its left.
            const Signal& targets = run.channel("proximity@robot1.targets");
            QCOMPARE(run.channel("proximity@robot1.count").value(0, 0), 2.0);
            COMPARE_NEAR(targets.value(0, 0), 0.7, 1e-6);
            COMPARE_NEAR(std::abs(targets.value(0, 1)), pi, 1e-6);
            COMPARE_NEAR(targets.value(0, 2), 1.5, 1e-6);
            COMPARE_NEAR(targets.value(0, 3), pi / 2, 1e-6);
            QCOMPARE(run.summary.metrics.at("sensors.contact.touching.max"), 0.0);
            COMPARE_NEAR(run.channel("gps@robot2.position").value(0, 0), 3.5, 1e-9);
            COMPARE_NEAR(run.channel("gps@robot2.position").value(0, 1), -2.5, 1e-9);
        }
    }

    void onACarDeck()
    {
        // Under the middle of the starter's first row, these sit at bumper height and are driven through.
        QJsonObject scenario = starterOf("cardeck");
        const QJsonObject ranger = scenario["sensors"].toArray().first().toObject();
        Vec3 place = (vec3FromJson(ranger["position"]) + vec3FromJson(ranger["row"]["to"])) / 2;
        place.z = scenario.value("world")["objects"][0]["floor_m"].toDouble() + 0.5;
        // A thin pad would pass through a vehicle's skin between two firings.
        const QJsonObject extras{{"proximity", QJsonObject{{"radius_m", 0.8}}},
                                 {"contact", QJsonObject{{"pad_size_m", toJson({1, 0.2, 0.05})}}}};
        QJsonArray sensors = scenario["sensors"].toArray();
        for (const QJsonValue each : allThree({{"mount", "world"}, {"position", toJson(place)}}))
            sensors.append(with(each.toObject(), extras[each["type"].toString()].toObject()));
        scenario["sensors"] = sensors;
        const FinishedRun run = runScenario(scenario);

        const Signal& category = run.channel("contact.category");
        QCOMPARE(run.channel("proximity.present").value(0, 0), 0.0);
        int touches = 0;
        for (std::size_t i = 0; i < category.size(); ++i) {
            if (category.value(i, 0) == 0)
                continue;
            ++touches;
            QCOMPARE(category.info().states.at(static_cast<std::size_t>(category.value(i, 0))).label,
                     "vehicle");
            // No part of the pad is farther than this from its centre.
            QVERIFY(run.channel("proximity.distance").value(i, 0) < 0.52);
        }
        QVERIFY(touches > 0);
        COMPARE_NEAR(run.channel("gps.position").value(0, 0), place.x, 1e-9);
    }
};

SIMWRIGHT_SUITE(OtherWorldsTest)
#include "OtherWorldsTest.moc"
