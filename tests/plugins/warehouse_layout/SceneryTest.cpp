#include "Site.h"
#include "warehouse/layout/Block.h"
#include "warehouse/scenery/Markings.h"
#include "warehouse/scenery/Structure.h"

using namespace simwright;
using namespace simwright::testing;
using namespace simwright::warehouse;

namespace {

QStringList categoriesAt(const std::vector<Body>& bodies, const Vec3& point)
{
    QStringList found;
    for (const Body& body : bodies) {
        const Vec3 half = std::get<Box>(body.geometry).size / 2;
        const Vec3 offset = point - body.pose.position;
        if (std::abs(offset.x) < half.x && std::abs(offset.y) < half.y && std::abs(offset.z) < half.z)
            found.append(body.category);
    }
    return found;
}

} // namespace

class SceneryTest : public QObject {
    Q_OBJECT

private slots:
    void bodiesFillEachBlockedCellOnceAndFenceTheRest()
    {
        Random random(1, "bodies");
        for (int round = 0; round < 100; ++round) {
            const QJsonObject floor{{"rows", QJsonArray::fromStringList(randomRows(random, "..###=", 9))},
                                    {"cell_size_m", 0.5}};
            const Layout layout =
                Site(floor, {blockAt("a", "shelf", 0, 0), blockAt("b", "shelf", 0, 0)}).layout();
            const Grid& grid = layout.grid;
            const std::vector<Body> bodies = structureOf(layout);
            for (const CellId cell : cellsWhere(grid, [](CellId) { return true; })) {
                const Vec3 centre = grid.centreOf(cell) + Vec3{0, 0, 0.2};
                const QString blocker = layout.tileAt(cell) == Tile::Wall ? "wall" : "shelf";
                QCOMPARE(categoriesAt(bodies, centre).join('+'), grid.isFree(cell) ? QString() : blocker);
                QCOMPARE(categoriesAt(bodies, centre - Vec3{0, 0, 0.21}), QStringList{"floor"});
                for (const Heading side : headings) {
                    const Vec3 outside = centre + Quat::fromYaw(yawOf(side)) * Vec3{0.26, 0, 0};
                    if (grid.isFree(cell) && grid.beside(cell, side) == CellId::None)
                        QCOMPARE(categoriesAt(bodies, outside), QStringList{"wall"});
                }
            }
        }
    }

    void aLargeFloorHasABodyForEachRackAndFewShapes()
    {
        const Layout layout = Site({{"source", "generated"},
                                    {"block_rows", 33},
                                    {"block_columns", 62},
                                    {"one_way", true},
                                    {"parking_places", 1000}})
                                  .layout();
        QCOMPARE(structureOf(layout).size(), 1 + 4 + 33U * 62 * 2);
        QVERIFY(markingsOf(layout).size() < 20);
    }

    void arrowsPointAlongTheirLane()
    {
        for (const Heading heading : headings) {
            const Shapes shapes =
                markingsOf(Site::painted({QString(laneLetters[indexOf(heading)])}).layout());
            QCOMPARE(shapes.size(), 1U);
            const Vec3 ahead = Quat::fromYaw(yawOf(heading)) * Vec3{1, 0, 0};
            const Vec3 tip = std::ranges::max(std::get<Mesh>(std::get<Geometry>(shapes[0].figure))->vertices,
                                              {}, [&](const Vec3& vertex) { return vertex.dot(ahead); });
            COMPARE_NEAR((tip - Vec3{0.5, -0.5, 0}).cross(ahead).length(), 0, 1e-9);
        }
    }
};

SIMWRIGHT_SUITE(SceneryTest)
#include "SceneryTest.moc"
