#include "core/scenario/Assignment.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

/// The share of deadlines missed in the example, over the first seeds. Late orders must be delivered too.
double missedWith(const QString& assigner, const QStringList& changes, int seeds)
{
    Scenario scenario = loadScenario(sourcePath("scenarios/warehouse/rush-orders.sim.json"));
    for (const QString& change : changes + QStringList{"strategies.assigner.type=" + assigner})
        assign(scenario, change, builtinRegistry());
    Resources resources(builtinRegistry());
    double missed = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        scenario.json["seed"] = seed;
        Simulation simulation(scenario, resources);
        while (!simulation.isOver())
            simulation.tick();
        const auto metrics = simulation.finish().metrics;
        if (metrics.at("orders_open") > 0)
            return notSent;
        missed += 1 - metrics.at("deadlines_met_share");
    }
    return missed / seeds;
}

} // namespace

class RushTest : public QObject {
    Q_OBJECT

private slots:
    void theExampleHalvesTheMisses()
    {
        const double nearest = missedWith("nearest_assigner", {}, 6);
        COMPARE_NEAR(nearest, 0.3, 0.1);
        COMPARE_NEAR(missedWith("deadline_assigner", {}, 6), 0, nearest / 2);
    }

    void soDoOtherWarehouses_data()
    {
        QTest::addColumn<QStringList>("changes");
        QTest::newRow("small") << QStringList{"world.objects.fleet.count=5", "world.floor.block_columns=2",
                                              "world.floor.delivery_areas=2"};
        QTest::newRow("one-way aisles") << QStringList{
            "world.floor.aisle_cells=1", "world.floor.one_way=true", "world.floor.block_rows=6"};
        QTest::newRow("several items") << QStringList{"world.objects.web.max_items=3"};
        QTest::newRow("grid motion") << QStringList{"world.motion=grid",
                                                    "world.objects.web.urgent_share=0.5"};
    }

    void soDoOtherWarehouses()
    {
        constexpr int seeds = 3;
        QFETCH(QStringList, changes);
        changes << "world.objects.web.count=200" << QString();
        // Bisects for a rate at which the nearest item first misses about 30%.
        double nearest = 0;
        for (double low = 5, high = 60; !(std::abs(nearest - 0.3) < 0.07) && high > 1.01 * low;) {
            const double rate = std::sqrt(low * high);
            changes.back() = "world.objects.web.rate_per_min=" + QString::number(rate);
            nearest = missedWith("nearest_assigner", changes, seeds);
            (nearest < 0.3 ? low : high) = rate;
        }
        COMPARE_NEAR(nearest, 0.3, 0.1);
        COMPARE_NEAR(missedWith("deadline_assigner", changes, seeds), 0, nearest / 2);
    }
};

SIMWRIGHT_SUITE(RushTest)
#include "RushTest.moc"
