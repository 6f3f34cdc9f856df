#include "Site.h"
#include "warehouse/layout/LayoutCheck.h"

#include <set>

using namespace simwright;
using namespace simwright::testing;
using namespace simwright::warehouse;

namespace {

QJsonObject randomParameters(Random& random)
{
    return {{"source", "generated"},
            {"block_rows", wholeBetween(random, 1, 5)},
            {"block_columns", wholeBetween(random, 1, 4)},
            {"block_cells", wholeBetween(random, 1, 7)},
            {"aisle_cells", wholeBetween(random, 1, 3)},
            {"one_way", random.chance(0.5)},
            {"products", wholeBetween(random, 1, 60)},
            {"delivery_areas", wholeBetween(random, 0, 12)},
            {"chargers", wholeBetween(random, 0, 2)},
            {"parking_places", wholeBetween(random, 0, 40)}};
}

std::set<CellId> startsOf(const Layout& layout)
{
    std::set<CellId> cells;
    for (const RobotStart& robot : layout.robots)
        cells.insert(robot.cell);
    return cells;
}

} // namespace

class FloorTest : public QObject {
    Q_OBJECT

private slots:
    void lettersAndObjectsMakeTheFloor()
    {
        QJsonObject shelf = blockAt("s", "shelf", 0, 1, 1, 2);
        shelf["products"] = " bolts M6,nuts ; ";
        const Layout layout =
            Site::painted({"#...", ".>P.  ", "..#="}, {shelf, blockAt("out", "delivery_area", 2, 0, 1, 3)})
                .layout();
        const Grid& grid = layout.grid;
        QCOMPARE(grid.centreOf(grid.cellAt(2, 3)), (Vec3{3.5, -2.5, 0}));
        QVERIFY(!grid.isFree(grid.cellAt(0, 2)) && !grid.isFree(grid.cellAt(2, 3)));
        QCOMPARE(grid.after(grid.cellAt(1, 1), Heading::East), grid.cellAt(1, 2));
        QCOMPARE(grid.after(grid.cellAt(1, 2), Heading::West), CellId::None);
        QCOMPARE(layout.shelves.at(0).products, (QStringList{"bolts M6", "nuts"}));
        QCOMPARE(layout.shelves.at(0).access,
                 (std::vector{grid.cellAt(0, 3), grid.cellAt(1, 1), grid.cellAt(1, 2)}));
        QCOMPARE(layout.deliveries.at(0).cells, (std::vector{grid.cellAt(2, 0), grid.cellAt(2, 1)}));
    }

    void aSizeCropsAndPads()
    {
        const Site site({{"rows", QJsonArray{"#.#", "..."}}, {"size_cells", QJsonArray{3, 2}}});
        QCOMPARE(site.rows(), (QStringList{"#.", "..", ".."}));
        QCOMPARE(Site({}).rows(), QStringList(16, QString(24, '.')));
    }

    void faultsAreNamedWithTheirCell_data()
    {
        QTest::addColumn<QJsonObject>("json");
        QTest::addColumn<QString>("message");
        const auto add = [](const Site& site, const char* message) {
            QTest::newRow(message) << site.json << QString(message);
        };
        const auto with = [](const QJsonArray& objects) { return Site::painted({"#..", "..."}, objects); };
        add(Site::painted({"...", ".x."}), "world.floor.rows: row 1, column 1 is 'x'");
        add(Site::painted({"...", ".."}), "world.floor.rows: row 1 has 2 cells, but row 0 has 3");
        add(Site::painted({"", ".."}), "row 0 is empty");
        add(Site({{"rows", QJsonArray{"..", 7}}}), "row 1 is not text");
        add(Site({{"size_cells", QJsonArray{90'000, 90'000}}}), "90000 rows of 90000 cells are more than");
        add(Site({{"size_cells", QJsonArray{2.5, 3}}}), "size_cells: cells are counted in whole numbers");
        add(Site({{"source", "file"}}), "world.floor.file: choose a .map file");
        add(Site({{"source", "generated"}, {"chargers", 99}}), "chargers: this floor has room for 23");
        add(Site({{"source", "generated"}, {"paint", QJsonArray{"", "  ?"}}}),
            "paint: row 1, column 2 is '?'");
        add(with({robotAt("r", 0, 0)}),
            "world.objects.r.cell: the start at row 0, column 0 is inside a wall");
        add(with({robotAt("r", 0, 1), blockAt("s", "shelf", 0, 1)}), "row 0, column 1 is inside a shelf");
        add(with({robotAt("r", -1, 1)}),
            "row -1, column 1 is outside the floor, which has 2 rows and 3 columns");
        add(with({robotAt("a", 1, 1), robotAt("b", 1, 1)}), "b.cell: row 1, column 1 is also the start of a");
        add(with({blockAt("s", "shelf", 1, 1, 1, 3)}), "s.size_cells: row 1, column 3 is outside the floor");
        add(with({blockAt("c", "charger", 0, 0)}), "c.cell: the area at row 0, column 0 is inside a wall");
        add(with({robotAt("r", 1, 1), fleetOf(5)}), "fleet.count: the floor has room for only 4");
    }

    void faultsAreNamedWithTheirCell()
    {
        Site site({});
        QFETCH(QJsonObject, json);
        QFETCH(QString, message);
        site.json = json;
        VERIFY_CONTAINS(site.error(), message);
        VERIFY_CONTAINS(site.error(), "site.sim.json: ");
    }

    void aGeneratedFloorHasWhatWasAskedForAndPassesTheCheck()
    {
        Random random(1, "generated");
        for (int round = 0; round < 200; ++round) {
            const QJsonObject floor = randomParameters(random);
            const int parking = floor["parking_places"].toInt();
            const Layout layout = Site(floor, {fleetOf(parking)}).layout();
            QCOMPARE(std::ranges::count(layout.tiles, Tile::Parking), parking);
            for (const RobotStart& robot : layout.robots)
                QVERIFY(layout.tileAt(robot.cell) == Tile::Parking &&
                        layout.grid.after(robot.cell, robot.heading) != CellId::None);

            QSet<QString> products;
            for (const Shelf& shelf : layout.shelves) {
                QVERIFY(!shelf.products.isEmpty());
                products += QSet(shelf.products.begin(), shelf.products.end());
            }
            QCOMPARE(products.size(), floor["products"].toInt());
            QVERIFY(products.contains('P' + QString::number(products.size())));
            QCOMPARE(std::ssize(layout.deliveries), floor["delivery_areas"].toInt());
            QCOMPARE(layout.chargers.empty() ? 0 : std::ssize(layout.chargers[0].cells),
                     floor["chargers"].toInt());
            std::set<CellId> used = startsOf(layout);
            for (const Area* area : layout.areas()) {
                for (const CellId cell : area->cells)
                    QVERIFY(layout.grid.isFree(cell) && used.insert(cell).second);
            }

            const LayoutCheck check(layout);
            QVERIFY(check.unreachable.empty() && check.unreachableShelves.empty() && check.deadEnds.empty() &&
                    check.bridges.empty() && check.blockingParking.empty());
        }
    }

    void paintCoversWhatTheSourceGives()
    {
        QJsonObject floor{{"source", "generated"}, {"block_rows", 1}, {"block_columns", 1},
                          {"block_cells", 2},      {"products", 2},   {"delivery_areas", 0},
                          {"parking_places", 0}};
        QCOMPARE(Site(floor).rows().mid(4, 2), QStringList(2, "#...==...#"));
        floor["paint"] = QJsonArray{"", "  #", "", "", "    ..", "    >             #"};
        const Layout layout = Site(floor).layout();
        QCOMPARE(Site(floor).rows().mid(4, 2), (QStringList{"#........#", "#...>=...#"}));
        QCOMPARE(layout.shelves.size(), 1U);
        QCOMPARE(layout.shelves[0].products, QStringList{"P2"});
        QCOMPARE(layout.chargers.at(0).cells.size(), 1U);
    }

    void aFleetFillsTheParkingAndSkipsTakenNames()
    {
        const Layout layout =
            Site::painted({"....", "....", "PPP."}, {fleetOf(3), robotAt("robot2", 2, 1)}).layout();
        QStringList names;
        for (const RobotStart& robot : layout.robots)
            names.append(robot.name);
        QCOMPARE(names, (QStringList{"robot1", "robot3", "robot4", "robot2"}));
        QCOMPARE(layout.robots.at(0).item, "world.objects.fleet#robot1");
        QCOMPARE(layout.robots.at(1).cell, layout.grid.cellAt(2, 2));
        QCOMPARE(layout.robots.at(1).heading, Heading::North);
        QCOMPARE(startsOf(layout).size(), 4U);
    }

    void aSpreadFleetBlocksNothingAndKeepsItsPlacesAsItGrows()
    {
        for (const int robots : {10, 60, 120}) {
            const QJsonObject floor{{"source", "generated"}, {"parking_places", 0}};
            const Layout layout = Site(floor, {fleetOf(robots, "spread")}).layout();
            QCOMPARE(std::ssize(startsOf(layout)), robots);
            QVERIFY(LayoutCheck(layout).blockingParking.empty());
            QVERIFY(std::ranges::includes(startsOf(Site(floor, {fleetOf(robots + 5, "spread")}).layout()),
                                          startsOf(layout)));
        }
    }
};

SIMWRIGHT_SUITE(FloorTest)
#include "FloorTest.moc"
