#include "warehouse/tools/Tools.h"
#include "Site.h"
#include "core/scenario/Path.h"

using namespace simwright;
using namespace simwright::testing;
using namespace simwright::warehouse;

namespace {

Vec3 at(int row, int column)
{
    return {column + 0.5, -row - 0.5, 0};
}

/// False if it changed nothing.
bool use(Site& site, const QString& tool, const std::vector<Vec3>& points)
{
    qsizetype objects = valueAt(site.json, "world.objects").toArray().size();
    const auto freshId = [&](const QString& stem) { return stem + QString::number(++objects); };
    const Patch patch = applyLayoutTool({tool, points, {}, freshId}, site.world());
    site.json = patched(site.json, patch);
    return !patch.empty();
}

} // namespace

class ToolsTest : public QObject {
    Q_OBJECT

private slots:
    void brushesPaintTheirCells()
    {
        Site site = Site::painted(QStringList(4, "......"), {robotAt("r", 3, 1)});
        use(site, "room", {at(3, 3), at(0, 0)});
        use(site, "free", {at(1, 3)});
        use(site, "wall", {at(0, 5), at(0, 6)});
        use(site, "parking", {at(3, 3), at(3, 4), at(3, 5)});
        QCOMPARE(site.rows(), (QStringList{"####.#", "#.....", "#..#..", "#.##PP"}));
        use(site, "clear", {{2.9, -1.9, 0}, {9, -9, 0}});
        QCOMPARE(site.rows(), (QStringList{"####.#", "#.....", "#.....", "#.#..."}));
    }

    void aLaneFollowsTheStrokeAndAClickTurnsIt()
    {
        Site site = Site::painted({"..#.", "...."});
        use(site, "lane", {at(0, 0), at(0, 1), at(0, 2), at(0, 3), at(1, 3), at(1, 2)});
        QCOMPARE(site.rows(), (QStringList{">>#v", "..<<"}));
        use(site, "lane", {at(1, 2)});
        use(site, "lane", {at(1, 0)});
        QCOMPARE(site.rows().last(), ">.^<");
    }

    void paintOnAGeneratedFloorKeepsOnlyTheDifference()
    {
        Site site({{"source", "generated"}});
        use(site, "wall", {at(0, 3), at(1, 3), at(2, 3)});
        QCOMPARE(valueAt(site.json, "world.floor.paint"), QJsonValue(QJsonArray{"", "   #", "   #"}));
        use(site, "free", {at(1, 3), at(2, 3)});
        QVERIFY(valueAt(site.json, "world.floor.paint").isUndefined());
    }

    void toolsAddObjects()
    {
        Site site({{"source", "generated"}, {"products", 3}, {"cell_size_m", 0.5}});
        use(site, "shelf", {at(2, 2) / 2, at(2, 4) / 2});
        use(site, "shelf", {{0.6, -1.6, 0}, {0.7, -1.7, 0}});
        use(site, "robot", {at(2, 4) / 2, at(2, 5) / 2, at(2, 6) / 2, at(2, 5) / 2});
        use(site, "robot", {at(2, 6) / 2});
        use(site, "charger", {at(3, 6) / 2});
        use(site, "delivery_area", {at(3, 7) / 2, at(2, 8) / 2});
        use(site, "drop_area", {at(3, 9) / 2, at(3, 10) / 2});
        const Layout layout = site.layout();
        const Grid& grid = layout.grid;
        QCOMPARE(site.rows().at(2).left(6), "#.===.");
        QCOMPARE(layout.shelves.back().products, QStringList{"P5"});
        QCOMPARE(layout.shelves.back().cells, std::vector{grid.cellAt(3, 1)});
        QCOMPARE(layout.robots.size(), 2U);
        QCOMPARE(layout.robots.at(1).heading, turned(layout.robots.at(0).heading, 1));
        QCOMPARE(layout.chargers.back().cells, std::vector{grid.cellAt(3, 6)});
        QCOMPARE(layout.deliveries.back().cells.size(), 4U);
        QCOMPARE(layout.drops.back().cells.back(), grid.cellAt(3, 10));
    }

    void aStrokeOffTheFloorOrOnAWallAddsNothing()
    {
        Site site = Site::painted({"#..", "..."}, {robotAt("r", 1, 1)});
        for (const EditTool& tool : layoutTools(site.world())) {
            QVERIFY(tool.swatch.has_value());
            QVERIFY2(!use(site, tool.id, {at(-4, 1), at(-3, 2)}) && !use(site, tool.id, {at(0, 7), at(1, 9)}),
                     qPrintable(tool.id));
        }
        for (const char* tool : {"wall", "lane", "parking"})
            QVERIFY2(!use(site, tool, {at(0, 0)}), tool);
        for (const char* tool : {"robot", "charger", "drop_area", "delivery_area"})
            VERIFY_CONTAINS(inputErrorOf([&] { use(site, tool, {at(0, 0)}); }), "needs a free cell");
        VERIFY_CONTAINS(inputErrorOf([&] { use(site, "shelf", {at(1, 0), at(1, 2)}); }), "the start of r");
    }

    void toolsWorkWhileAStartIsInAWall()
    {
        Site site = Site::painted({"#."}, {robotAt("r", 0, 0)});
        QVERIFY(!site.error().isEmpty());
        use(site, "free", {at(0, 0)});
        QCOMPARE(site.error(), QString());
    }
};

SIMWRIGHT_SUITE(ToolsTest)
#include "ToolsTest.moc"
