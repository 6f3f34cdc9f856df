#include "Hull.h"
#include "Palette.h"
#include "Scenery.h"

namespace simwright::cardeck {
namespace {

/// Thin, since sensors hang close under a hoistable deck.
constexpr double floorThickness = 0.2;

/// A ship is of steel, and a garage of reinforced concrete.
Material fabricOf(const Site& site)
{
    return materialOf(0.4, 20, site.ship ? 1 : 0.05);
}

Body floorOf(const Site& site, DeckId id)
{
    const Deck& deck = site.decks[id];
    MeshBuilder builder;
    builder.addSolid(moved(deck.outline, up(-floorThickness)), deck.outline);
    return {.name = deck.id,
            .category = "floor",
            .geometry = builder.take(),
            .material = fabricOf(site),
            .color = colors::floors[static_cast<std::size_t>(id) % colors::floors.size()],
            .item = deck.item,
            .layer = layers::decks,
            .level = levelOf(id)};
}

Body bodyOf(const Site& site, const Obstacle& obstacle)
{
    const Deck& deck = site.decks[obstacle.deck];
    const Footprint& plan = obstacle.footprint;
    const bool isWall = obstacle.kind == Obstacle::Kind::Wall;
    return {.name = obstacle.item.section('.', -1),
            .category = isWall ? "wall" : "pillar",
            .geometry = Box{{2 * plan.halfLength, 2 * plan.halfWidth, deck.clearance}},
            .pose = {{plan.centre.x, plan.centre.y, deck.floorZ + deck.clearance / 2},
                     Quat::fromYaw(std::atan2(plan.axis.y, plan.axis.x))},
            .material = fabricOf(site),
            .color = isWall ? colors::wall : colors::pillar,
            .item = obstacle.item,
            .layer = layers::walls,
            .level = levelOf(obstacle.deck)};
}

} // namespace

std::vector<Body> structureOf(const Layout& layout)
{
    const Site& site = layout.site;
    std::vector<Body> bodies = site.ship ? shellOf(site) : std::vector<Body>{};
    for (const DeckId deck : site.decks.ids())
        bodies.push_back(floorOf(site, deck));
    for (const Obstacle& obstacle : layout.obstacles)
        bodies.push_back(bodyOf(site, obstacle));
    return bodies;
}

Body rampBody(double length, double width)
{
    constexpr double kerbWidth = 0.1;
    constexpr double kerbHeight = 0.25;
    MeshBuilder builder;
    builder.addBox({0, -width / 2, -floorThickness}, {length, width / 2, 0});
    for (const double y : {-width / 2 - kerbWidth, width / 2})
        builder.addBox({0, y, -floorThickness}, {length, y + kerbWidth, kerbHeight});
    return {.name = "ramp",
            .category = "floor",
            .geometry = builder.take(),
            .mobility = Mobility::Driven,
            .material = materialOf(0.4, 20, 1),
            .color = colors::ramp,
            .layer = layers::decks};
}

} // namespace simwright::cardeck
