#include "Probe.h"
#include "cardeck/scenery/Scenery.h"
#include "cardeck/site/Ways.h"
#include "tests/support/Suite.h"

#include <random>

using namespace simwright;
using namespace simwright::cardeck;
using namespace simwright::testing;

namespace {

Layout garageOf(std::vector<Vec3> outline)
{
    Layout layout;
    layout.site.decks.add({"deck", "Deck", outline.front().z, 2.3, std::move(outline), "world.objects.deck"});
    return layout;
}

/// Two square-ended decks with a door at each end, and a lane along each side.
Layout shipOf(double length, double beam)
{
    Layout layout;
    Site& site = layout.site;
    site.ship = Ship{length, beam, 1e6, 1};
    for (const double z : {3.0, 8.4}) {
        const QString id = QString::number(z);
        const DeckId deck = site.decks.add(
            {id, id, z, 4.5, {{0, 0, z}, {length, 0, z}, {length, -beam, z}, {0, -beam, z}}, "deck" + id});
        for (const double x : {0.0, length})
            site.doors.add({"door", deck, {x, -beam / 2, z}, {1, 0, 0}, 4, true, "door"});
        site.lanes.add({.id = "lane" + id,
                        .deck = deck,
                        .endDeck = deck,
                        .path = Path({{1, -2, z}, {length - 1, -2, z}}),
                        .width = 3,
                        .item = "lane" + id});
    }
    return layout;
}

/// The solids that a view shows up to a level.
std::vector<Body> seenUpTo(const Layout& layout, LevelId level)
{
    std::vector<Body> bodies = structureOf(layout);
    for (const Shape& shape : markingsOf(layout)) {
        if (const auto* geometry = std::get_if<Geometry>(&shape.figure))
            bodies.push_back(
                {.geometry = *geometry, .pose = shape.pose, .item = shape.item, .level = shape.level});
    }
    std::erase_if(bodies,
                  [&](const Body& body) { return body.level != LevelId::Every && body.level > level; });
    return bodies;
}

} // namespace

class StructureTest : public QObject {
    Q_OBJECT

private slots:
    void aFloorCoversItsOutlineAndNoMore()
    {
        std::mt19937 random(2);
        const auto within = [&](double low, double high) {
            return std::lerp(low, high, static_cast<double>(random()) / std::mt19937::max());
        };
        // A comb with corners in line and a corner twice, then stars that turn either way.
        std::vector<std::vector<Vec3>> outlines{{{-9, -9, 5},
                                                 {0, -9, 5},
                                                 {9, -9, 5},
                                                 {9, -9, 5},
                                                 {9, 9, 5},
                                                 {6, 9, 5},
                                                 {6, 0, 5},
                                                 {3, 0, 5},
                                                 {3, 9, 5},
                                                 {0, 9, 5},
                                                 {0, 0, 5},
                                                 {-3, 0, 5},
                                                 {-3, 9, 5},
                                                 {-9, 9, 5},
                                                 {-9, -9, 5}}};
        for (int corners = 3; corners < 40; ++corners) {
            std::vector<Vec3>& star = outlines.emplace_back();
            for (int i = 0; i < corners; ++i) {
                const double angle = (corners % 2 ? 2 : -2) * pi * i / corners;
                star.push_back(Quat::fromYaw(angle) * Vec3{within(1, 10), 0, 0} + Vec3{0, 0, 5});
            }
        }
        for (const std::vector<Vec3>& outline : outlines) {
            const std::vector<Body> bodies = structureOf(garageOf(outline));
            QCOMPARE(bodies.size(), 1);
            for (int i = 0; i < 300; ++i) {
                const Vec3 point{within(-10, 10), within(-10, 10), 0};
                if (!isInside(outline, point)) {
                    QVERIFY(heightAmong(bodies, point.x, point.y) < 0);
                    continue;
                }
                COMPARE_NEAR(heightAmong(bodies, point.x, point.y), 5, 1e-9);
                COMPARE_NEAR(rangeAmong(bodies, point, {0, 0, 1}), 4.8, 1e-9);
            }
        }
    }

    void anOutlineThatIsNoPolygonDoesNoHarm()
    {
        for (const std::vector<Vec3>& outline :
             {std::vector<Vec3>{{0, 0, 0}, {4, 4, 0}, {4, 0, 0}, {0, 4, 0}},
              {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}},
              {{1, 1, 0}, {1, 1, 0}, {1, 1, 0}}})
            QVERIFY(heightAmong(structureOf(garageOf(outline)), 5, 5) < 0);
    }

    void aWallStandsOnItsDeck()
    {
        Layout layout = garageOf({{-9, -9, 5}, {9, -9, 5}, {0, 9, 5}});
        layout.obstacles.push_back({Obstacle::Kind::Wall, DeckId{},
                                    Footprint::between({0, 0, 5}, {2, 2, 5}, 0.2), "world.objects.w"});
        const std::vector<Body> bodies = structureOf(layout);
        COMPARE_NEAR(heightAmong(bodies, 1.5, 1.5), 7.3, 1e-9);
        COMPARE_NEAR(heightAmong(bodies, 1.5, 0.5), 5, 1e-9);
        QCOMPARE(bodies.back().item, "world.objects.w");
        QVERIFY(bodies.back().level == levelOf(DeckId{}));
    }

    void aHullHoldsItsDecksAndOpensAtItsDoors()
    {
        for (const auto& [length, beam] : {std::pair{212.0, 30.6}, {45.0, 12.0}, {10.0, 40.0}}) {
            const Layout layout = shipOf(length, beam);
            const std::vector<Body> bodies = structureOf(layout);
            for (const double z : {4.0, 7.0, 9.0, 12.5}) {
                const Vec3 middle{length / 2, -beam / 2, z};
                for (const Vec3& corner : layout.site.decks.front().outline) {
                    const Vec3 way = Path::flat(corner - middle);
                    const double range = rangeAmong(bodies, middle, way.normalized());
                    QVERIFY(range >= way.length() - 1e-6 && std::isfinite(range));
                }
                for (const double ahead : {-1, 1}) {
                    QVERIFY(std::isinf(rangeAmong(bodies, middle + Vec3{0, 1.9, 0}, {ahead, 0, 0})));
                    QVERIFY(std::isfinite(rangeAmong(bodies, middle + Vec3{0, 2.1, 0}, {ahead, 0, 0})));
                }
            }
        }
    }

    void aLevelCutsTheShipOpen()
    {
        const Layout layout = shipOf(212, 30.6);
        QVERIFY(heightAmong(seenUpTo(layout, LevelId::Roof), 100, -15) > 20);
        for (const DeckId deck : layout.site.decks.ids()) {
            const double floor = layout.site.decks[deck].floorZ;
            const std::vector<Body> seen = seenUpTo(layout, levelOf(deck));
            COMPARE_NEAR(heightAmong(seen, 100, -15), floor, 1e-9);
            QVERIFY(std::isinf(rangeAmong(seen, {100, 50, floor + 1.4}, {0, -1, 0})));
            QVERIFY(std::isfinite(rangeAmong(seen, {100, 50, floor + 0.5}, {0, -1, 0})));
        }
    }

    void aLaneCanBePickedAcrossItsWidth()
    {
        const Layout layout = shipOf(212, 30.6);
        std::vector<Body> seen = seenUpTo(layout, levelOf(DeckId{}));
        std::erase_if(seen, [](const Body& body) { return body.item != "lane3"; });
        for (const double y : {-0.6, -2.0, -3.4})
            COMPARE_NEAR(heightAmong(seen, 50, y), 3, 0.1);
        QVERIFY(heightAmong(seen, 50, -3.6) < 0);
    }

    void signsPointTheWayThatTheyName()
    {
        const auto isLitAt = [](Aspect aspect, double y) {
            const Shape& symbol = signLooks()->at(static_cast<std::size_t>(aspect)).look.back();
            return std::isfinite(
                heightAmong({{.geometry = std::get<Geometry>(symbol.figure), .pose = symbol.pose}},
                            symbol.pose.position.x + 0.42, y));
        };
        QVERIFY(isLitAt(Aspect::DownLeft, 0.42) && !isLitAt(Aspect::DownLeft, -0.42));
        QVERIFY(isLitAt(Aspect::DownRight, -0.42) && !isLitAt(Aspect::DownRight, 0.42));
        QVERIFY(isLitAt(Aspect::Down, 0) && !isLitAt(Aspect::Cross, 0));
    }
};

SIMWRIGHT_SUITE(StructureTest)
#include "StructureTest.moc"
