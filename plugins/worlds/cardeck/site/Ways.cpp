#include "Ways.h"

namespace simwright::cardeck {

Bearing bearingAt(const Path& path, double along)
{
    return {path.pointAt(along), path.directionAt(along)};
}

Path curveBetween(const Bearing& from, const Bearing& to, double leadOut, double runIn)
{
    const Vec3 first = from.point + from.direction * leadOut;
    const Vec3 last = to.point - to.direction * runIn;
    const double span = Path::flat(last - first).length();
    const Vec3 second = first + from.direction * (span / 3);
    const Vec3 third = last - to.direction * (span / 3);
    const int steps = std::clamp(static_cast<int>(span), 2, 60);

    Path curve({from.point});
    for (int i = 0; i <= steps; ++i) {
        const double t = static_cast<double>(i) / steps;
        const double u = 1 - t;
        curve.append(first * (u * u * u) + second * (3 * u * u * t) + third * (3 * u * t * t) +
                     last * (t * t * t));
    }
    curve.append(to.point);
    return curve;
}

std::optional<Path> linkBetween(const Deck& deck, const WayPoint& from, const WayPoint& to)
{
    const Vec3 span = Path::flat(to.bearing.point - from.bearing.point);
    const double distance = span.length();
    constexpr double touching = 0.3;
    if (distance < touching)
        return Path({from.bearing.point});
    // Up to a right angle at either end, which allows a U-turn into the next aisle.
    const double leastAhead = -0.05 * distance;
    const double leaving = span.dot(from.bearing.direction);
    const double joining = span.dot(to.bearing.direction);
    const bool isSidestep =
        from.bearing.direction.dot(to.bearing.direction) > 0.7 && std::min(leaving, joining) < distance / 2;
    if (leaving < leastAhead || joining < leastAhead || isSidestep)
        return std::nullopt;

    const double straight = std::min(6.0, distance / 5);
    Path link = curveBetween(from.bearing, to.bearing, from.isBetweenLanes ? straight : 0,
                             to.isBetweenLanes ? straight : 0);
    // Doors and ramps lie on the edge of the deck, or a little outside it.
    constexpr double edge = 2;
    for (std::size_t i = 0; i < link.points().size(); ++i) {
        const double along = link.marks()[i];
        if (along > edge && along < link.length() - edge && !isInside(deck.outline, link.points()[i]))
            return std::nullopt;
    }
    return link;
}

WayPoint wayPointOf(const Door& door)
{
    return {{door.position, door.direction}};
}

WayPoint startOf(const Lane& lane)
{
    return {bearingAt(lane.path, 0), true};
}

WayPoint endOf(const Lane& lane)
{
    return {bearingAt(lane.path, lane.path.length()), lane.use != LaneUse::Ramp};
}

bool isInside(const std::vector<Vec3>& outline, const Vec3& point)
{
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3& a = outline[i];
        const Vec3& b = outline[(i + 1) % outline.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

double clearanceAt(const Layout& layout, DeckId deck, const Vec3& point)
{
    const Deck& own = layout.site.decks[deck];
    double clearance = own.clearance;
    for (const Zone& zone : layout.zones) {
        if (zone.deck == deck && zone.footprint.contains(point))
            clearance = std::min(clearance, zone.clearance);
    }
    for (const Deck& other : layout.site.decks) {
        const double room = std::round((other.floorZ - own.floorZ - deckDepth) * 1000) / 1000;
        if (room > 0 && room < clearance && isInside(other.outline, point))
            clearance = room;
    }
    return clearance;
}

double clearanceAlong(const Layout& layout, DeckId deck, const Path& path)
{
    double clearance = clearanceAt(layout, deck, path.points().front());
    const int steps = static_cast<int>(std::ceil(path.length() / 2));
    for (int i = 1; i <= steps; ++i)
        clearance = std::min(clearance, clearanceAt(layout, deck, path.pointAt(path.length() * i / steps)));
    // A zone may be a thin beam, or cover only one side of a vehicle.
    constexpr double carWidth = 1.8;
    for (const Zone& zone : layout.zones) {
        if (zone.deck == deck && touches(path, carWidth, zone.footprint))
            clearance = std::min(clearance, zone.clearance);
    }
    return clearance;
}

bool touches(const Path& path, double width, const Footprint& footprint)
{
    const std::vector<Vec3>& points = path.points();
    const double radius = footprint.halfLength + footprint.halfWidth + width;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const Vec3 offset = Path::flat(points[i] - footprint.centre);
        const double reach = radius + path.marks()[i + 1] - path.marks()[i];
        if (offset.dot(offset) < reach * reach &&
            Footprint::between(points[i], points[i + 1], width).overlaps(footprint))
            return true;
    }
    return false;
}

Footprint footprintOf(const Lane& ramp)
{
    const Vec3& first = ramp.path.points().front();
    const Vec3& last = ramp.path.points().back();
    Footprint footprint = Footprint::between(first, last, ramp.width);
    footprint.centre.z = std::min(first.z, last.z);
    return footprint;
}

DeckId lowerDeckOf(const Lane& ramp)
{
    return std::min(ramp.deck, ramp.endDeck);
}

bool isInSight(const Layout& layout, DeckId deck, const Bearing& eye, const Vec3& point)
{
    const Vec3 offset = Path::flat(point - eye.point);
    const double ahead = 2 * offset.dot(eye.direction) / layout.view.length - 1;
    const double aside = 2 * eye.direction.cross(offset).z / layout.view.width;
    if (ahead * ahead + aside * aside > 1)
        return false;
    const Footprint line = Footprint::between(eye.point, point, 0);
    return std::ranges::none_of(layout.obstacles, [&](const Obstacle& obstacle) {
        return obstacle.deck == deck && obstacle.footprint.overlaps(line);
    });
}

} // namespace simwright::cardeck
