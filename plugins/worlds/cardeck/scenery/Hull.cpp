#include "Hull.h"

#include "Palette.h"
#include "Scenery.h"

#include <set>
#include <utility>

namespace simwright::cardeck {
namespace {

constexpr double plating = 0.4;
/// How much of the shell stands above the floor of the level in view.
constexpr double bulwark = 1.1;
/// Clear of a floor's underside.
constexpr double belowFloor = 0.25;
constexpr int bowStations = 8;

bool isAtBow(const Door& door, const Ship& ship)
{
    return door.position.x > ship.length / 2;
}

/// The top of the underbody, just below the lowest floor.
double tankTop(const Site& site)
{
    return (site.decks.empty() ? 3 : site.decks.front().floorZ) - belowFloor;
}

struct Span {
    double from;
    double to;
};

/// The stem or the transom between two heights, less its doorways.
Mesh endWall(const Site& site, const HullForm& hull, ShipEnd end, Span heights)
{
    const bool isBow = end == ShipEnd::Bow;
    struct Doorway {
        Span across;
        Span heights;
    };
    std::vector<Doorway> doorways;
    std::set<double> cuts{heights.from, heights.to};
    for (const Door& door : site.doors) {
        if (isAtBow(door, *site.ship) != isBow)
            continue;
        const Deck& deck = site.decks[door.deck];
        const Span opening{deck.floorZ - belowFloor, deck.floorZ + deck.clearance};
        doorways.push_back({{door.position.y - door.width / 2, door.position.y + door.width / 2}, opening});
        for (const double z : {opening.from, opening.to})
            cuts.insert(std::clamp(z, heights.from, heights.to));
    }
    std::ranges::sort(doorways, {}, [](const Doorway& doorway) { return doorway.across.from; });

    MeshBuilder builder;
    const double halfWidth = isBow ? hull.stemHalfWidth() : hull.halfBeam() - plating;
    for (auto low = cuts.begin(), high = std::next(low); high != cuts.end(); low = high++) {
        const auto ring = [&](Span across, double z) {
            const double x = (isBow ? hull.stemX(z) : 0) - plating;
            return Outline{{x, across.from, z},
                           {x + plating, across.from, z},
                           {x + plating, across.to, z},
                           {x, across.to, z}};
        };
        double y = hull.centreY() - halfWidth;
        const auto plateTo = [&](double next) {
            if (next > y)
                builder.addSolid(ring({y, next}, *low), ring({y, next}, *high));
        };
        for (const Doorway& doorway : doorways) {
            if (doorway.heights.from < *high && doorway.heights.to > *low) {
                plateTo(doorway.across.from);
                y = std::max(y, doorway.across.to);
            }
        }
        plateTo(hull.centreY() + halfWidth);
    }
    return builder.take();
}

Mesh straightSide(const HullForm& hull, double side, Span heights)
{
    const double y = hull.centreY() + side * (hull.halfBeam() - plating / 2);
    MeshBuilder builder;
    builder.addBox({-plating, y - plating / 2, heights.from},
                   {hull.shoulderX(), y + plating / 2, heights.to});
    return builder.take();
}

Mesh bowSide(const HullForm& hull, double side, Span heights)
{
    MeshBuilder builder;
    builder.addBand(hull.bowLine(side, heights.from), hull.bowLine(side, heights.to));
    builder.addBand(hull.bowLine(side, heights.to), hull.bowLine(side, heights.to, plating));
    return builder.take();
}

} // namespace

HullForm::HullForm(const Site& site)
    : centreY_(-site.ship->beam / 2),
      halfBeam_(site.ship->beam / 2 + plating),
      top_(tankTop(site) + 3),
      stemHalfWidth_(0.05 * halfBeam_)
{
    const Ship& ship = *site.ship;
    for (const Deck& deck : site.decks)
        top_ = std::max(top_, deck.floorZ + deck.clearance + 0.8);
    rake_ = 0.3 * ship.beam / std::max(top_, 3.0);
    for (const Door& door : site.doors) {
        if (isAtBow(door, ship))
            stemHalfWidth_ =
                std::max(stemHalfWidth_, std::abs(ship.offsetOf(door.position)) + door.width / 2 + plating);
    }
    stemHalfWidth_ = std::min(stemHalfWidth_, halfBeam_);

    // The finest bow that the decks fit in. Square decks push it out beyond the ship's length.
    const auto holdsDeck = [&](const Deck& deck) {
        return std::ranges::all_of(deck.outline, [&](const Vec3& corner) { return holds(corner); });
    };
    constexpr int tries = 20;
    for (int i = 0; i <= tries; ++i) {
        shoulderX_ = ship.length * (0.8 + 0.2 * i / tries);
        stemX_ = std::max(ship.length, shoulderX_ + 0.6 * ship.beam);
        if (std::ranges::all_of(site.decks, holdsDeck))
            break;
    }
}

double HullForm::halfBreadth(double share, double z) const
{
    // Fuller higher up, which is the flare.
    const double fullness = 1.8 + 0.9 * std::clamp(z / top_, 0.0, 1.0);
    return std::lerp(halfBeam_, stemHalfWidth_, std::pow(share, fullness));
}

bool HullForm::holds(const Vec3& point) const
{
    const double share = (point.x - shoulderX_) / (stemX(point.z) - shoulderX_);
    return share <= 0 ||
           (share <= 1 && std::abs(point.y - centreY_) <= halfBreadth(share, point.z) - plating / 2);
}

Outline HullForm::bowLine(double side, double z, double inset) const
{
    Outline line;
    for (int i = 0; i <= bowStations; ++i) {
        const double share = static_cast<double>(i) / bowStations;
        line.push_back({std::lerp(shoulderX_, stemX(z) - inset, share),
                        centreY_ + side * std::max(halfBreadth(share, z) - inset, 0.01), z});
    }
    return line;
}

Outline HullForm::waterline(double z, double inset) const
{
    Outline ring = bowLine(-1, z, inset);
    const Outline port = bowLine(1, z, inset);
    ring.insert(ring.end(), port.rbegin(), port.rend());
    ring.push_back({inset - plating, port.front().y, z});
    ring.push_back({inset - plating, ring.front().y, z});
    return ring;
}

std::vector<Body> shellOf(const Site& site)
{
    const HullForm hull(site);
    const Material steel = materialOf(0.6, 20, 1);
    std::vector<Body> bodies;
    double reached = tankTop(site);
    // Each plate is a body of its own, so that no body's bounds take in the lanes.
    const auto addStrake = [&](double top, LevelId level, Color color) {
        if (top <= reached)
            return;
        const Span heights{std::exchange(reached, top), top};
        for (const Mesh& mesh :
             {straightSide(hull, 1, heights), straightSide(hull, -1, heights), bowSide(hull, 1, heights),
              bowSide(hull, -1, heights), endWall(site, hull, ShipEnd::Bow, heights),
              endWall(site, hull, ShipEnd::Stern, heights)}) {
            if (!mesh->triangles.empty()) {
                bodies.push_back({.name = "hull",
                                  .category = "wall",
                                  .geometry = mesh,
                                  .material = steel,
                                  .color = color,
                                  .item = shipItem,
                                  .layer = layers::hull,
                                  .level = level});
            }
        }
    };
    const double paintLine = 0.62 * hull.top();
    const auto addStorey = [&](double top, LevelId level) {
        // A cut near the paint line stands in for it.
        addStrake(top < paintLine + 1.5 ? top : (reached > paintLine - 1.5 ? reached : paintLine), level,
                  colors::hull);
        addStrake(top, level, colors::white);
    };
    for (const DeckId deck : site.decks.ids())
        addStorey(site.decks[deck].floorZ + bulwark, levelOf(deck));
    addStorey(hull.top(), LevelId::Roof);
    return bodies;
}

Shapes underbodyOf(const Site& site)
{
    const HullForm hull(site);
    const double top = tankTop(site);
    Shapes shapes;
    MeshBuilder builder;
    const auto take = [&](Color color) {
        shapes.push_back({builder.take(), {}, color, shipItem, layers::hull, LevelId::Every});
    };
    const auto closed = [&](double z) {
        Outline ring = hull.waterline(z);
        ring.push_back(ring.front());
        return ring;
    };
    if (top > 0) {
        const double bootTop = std::min(1.3, top / 2);
        builder.addBand(closed(-0.3), closed(bootTop));
        take(colors::bootTop);
        builder.addBand(closed(bootTop), closed(top));
        take(colors::hull);
    }
    builder.addPolygon(hull.waterline(top));
    take(colors::road);

    for (const DeckId deck : site.decks.ids()) {
        const auto isBowDoor = [&](const Door& door) {
            return door.deck == deck && isAtBow(door, *site.ship);
        };
        if (deck == DeckId{} || std::ranges::none_of(site.doors, isBowDoor))
            continue;
        builder.addBand(hull.bowLine(1, site.decks[deck].floorZ - belowFloor, plating / 2),
                        hull.bowLine(-1, site.decks[deck].floorZ - belowFloor, plating / 2));
        take(colors::road);
        shapes.back().level = levelOf(deck);
    }
    return shapes;
}

} // namespace simwright::cardeck
