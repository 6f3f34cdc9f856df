#include "Wayfinder.h"

#include "Lookout.h"

namespace simwright::cardeck {
namespace {

/// How far ahead a driver acts on a signal.
constexpr double signalReach = 30;
constexpr double shortOfRed = 1.5;
constexpr double shortOfSign = 0.5;
/// A vehicle may stick out of a full lane by this much.
constexpr double overhang = 0.3;

std::optional<Wayfinder::Side> sideOf(Aspect aspect)
{
    if (aspect == Aspect::DownLeft)
        return Wayfinder::Side::Left;
    return aspect == Aspect::DownRight ? std::optional(Wayfinder::Side::Right) : std::nullopt;
}

} // namespace

// An LED that is red because of a vehicle in plain sight is no reason to stop short of that vehicle.
bool Wayfinder::isObeyedRed(LedId id) const
{
    if (board_.color(id) == LedColor::Green)
        return false;
    if (board_.setting(id) == LedColor::Red)
        return true;
    const Led& led = site_.leds[id];
    const auto [floor, direction] = bearingAt(site_.lanes[led.lane].path, led.along);
    const Volume beneath = Volume::standing({floor, direction, shortOfRed - 0.3, 0.8}, 1);
    return std::ranges::none_of(fleet_.occupancy.within(beneath),
                                [](const Occupant* each) { return each->kind == Occupant::Kind::Vehicle; });
}

std::optional<Wayfinder::Order> Wayfinder::orderIn(const Driver& driver, const Leg& leg, double legEnd) const
{
    const Lane& lane = site_.lanes[leg.lane];
    const double from = std::max(leg.alongLane(driver.front), leg.entry - 1e-6);
    const double until = leg.alongLane(std::min(legEnd, driver.front + signalReach));
    const auto alongOf = [&](LedId led) { return site_.leds[led].along; };

    std::optional<Order> order;
    for (auto led = std::ranges::upper_bound(lane.leds, from, {}, alongOf);
         !order && led != lane.leds.end() && alongOf(*led) <= until; ++led) {
        if (!isObeyedRed(*led))
            continue;
        double stop = alongOf(*led) - shortOfRed;
        if (led != lane.leds.begin())
            stop = std::min(stop, alongOf(*std::prev(led)) + driver.build().length / 2);
        order = Order{leg.alongRoute(stop)};
    }
    // The lanes' own signs come first in the list, and have been read when the lane was chosen.
    for (std::size_t i = site_.lanes.size(); i < site_.signs.size(); ++i) {
        const Sign& sign = site_.signs.at(i);
        const Aspect aspect = board_.aspect(static_cast<SignId>(i));
        const double stop = leg.alongRoute(sign.along - shortOfSign);
        if (sign.lane == leg.lane && aspect != Aspect::Down && sign.along > from && sign.along <= until &&
            (!order || stop < order->stopAt))
            order = Order{stop, sideOf(aspect)};
    }
    return order;
}

std::optional<Wayfinder::Order> Wayfinder::orderAhead(const Driver& driver) const
{
    const std::span<const Leg> legs = driver.route.legsFrom(driver.front);
    for (std::size_t i = 0; i < legs.size(); ++i) {
        // Nobody stops on a ramp that is closing: it waits for them.
        if (legs[i].kind != Leg::Kind::Lane || site_.lanes[legs[i].lane].use == LaneUse::Ramp)
            continue;
        if (const auto order =
                orderIn(driver, legs[i], i + 1 < legs.size() ? legs[i + 1].start : driver.route.length()))
            return order;
    }
    return std::nullopt;
}

std::optional<double> Wayfinder::entryInto(const Lane& lane, const Driver& driver, const Bearing& eye) const
{
    const Path::Place place = lane.path.placeOf(eye.point);
    const double aside = std::abs(place.left);
    const bool isAlongside = lane.use != LaneUse::Ramp && aside < 1.6 * lane.width &&
                             lane.path.directionAt(place.along).dot(eye.direction) > 0.7 &&
                             place.along > -1.5 * aside && aside > lane.width / 2;
    if (!isAlongside)
        return place.along < 0.5 ? std::optional(0.0) : std::nullopt;
    const double entry = place.along + std::max(7.0, 1.5 * driver.build().length) + aside;
    return entry + driver.build().length <= lane.path.length() ? std::optional(entry) : std::nullopt;
}

std::optional<double> Wayfinder::farthestGreen(const Lane& lane, double entry, const Bearing& eye) const
{
    const auto first =
        std::ranges::lower_bound(lane.leds, entry, {}, [&](LedId id) { return site_.leds[id].along; });
    auto led = std::find_if(first, lane.leds.end(), [&](LedId id) { return isObeyedRed(id); });
    // A lane that is nearly full may show only the red of its vehicles, and still have room.
    std::optional<double> farthest;
    while (led != first) {
        const Vec3& position = site_.leds[*--led].position;
        const bool isGreen = board_.color(*led) == LedColor::Green;
        if ((!isGreen && farthest) || !isInSight(layout_, lane.deck, eye, position))
            continue;
        if (isGreen)
            return Path::flat(position - eye.point).length();
        farthest = 0;
    }
    return farthest;
}

Aspect Wayfinder::aspectAt(LaneId lane, double along) const
{
    SignId governing = site_.lanes[lane].sign;
    for (std::size_t i = site_.lanes.size(); i < site_.signs.size(); ++i) {
        const Sign& sign = site_.signs.at(i);
        if (sign.lane == lane && sign.along <= along && sign.along >= site_.signs[governing].along)
            governing = static_cast<SignId>(i);
    }
    return board_.aspect(governing);
}

std::optional<LaneId> Wayfinder::neighbourOf(LaneId lane, double along, Side side) const
{
    const Lane& own = site_.lanes[lane];
    const auto [point, direction] = bearingAt(own.path, along);
    std::optional<LaneId> nearest;
    double least = 2 * own.width;
    for (const LaneId id : site_.lanes.ids()) {
        const Lane& other = site_.lanes[id];
        const Path::Place place = other.path.placeOf(point);
        const double aside = side == Side::Left ? -place.left : place.left;
        if (other.deck == own.deck && other.use != LaneUse::Ramp && aside > own.width / 2 && aside < least &&
            place.along < other.path.length() && other.path.directionAt(place.along).dot(direction) > 0.7) {
            nearest = id;
            least = aside;
        }
    }
    return nearest;
}

std::optional<Way> Wayfinder::linked(const Driver& driver, double from, DeckId deck, const WayPoint& to) const
{
    const Leg& leg = driver.route.legsFrom(from).front();
    const bool isAtLaneEnd = from >= driver.route.length() && leg.kind == Leg::Kind::Lane;
    const WayPoint start =
        isAtLaneEnd ? endOf(site_.lanes[leg.lane]) : WayPoint{bearingAt(driver.route.path(), from)};
    const std::optional<Path> link = linkBetween(site_.decks[deck], start, to);
    if (!link || clearanceAlong(layout_, deck, *link) < driver.build().height)
        return std::nullopt;
    Way way{driver.route, from};
    if (from < way.route.length())
        way.route.endAt(from);
    way.route.append({Leg::Kind::Link, deck}, *link);
    way.linkEnd = way.route.length();
    return way;
}

std::optional<Way> Wayfinder::wayInto(LaneId id, const Driver& driver, double from) const
{
    const Lane& lane = site_.lanes[id];
    const Build& build = driver.build();
    const std::optional<double> entry = entryInto(lane, driver, bearingAt(driver.route.path(), from));
    if (!entry || !lane.fits(driver.journey.booking))
        return std::nullopt;
    if (*entry > 0) {
        // A look in the mirror.
        const double behind = lane.path.placeOf(driver.route.path().pointAt(driver.rear())).along - 8;
        const Footprint stretch =
            Footprint::between(lane.path.pointAt(behind), lane.path.pointAt(*entry), lane.width * 0.7);
        if (hasOtherVehicle(fleet_, driver, Volume::standing(stretch, 1)))
            return std::nullopt;
    }
    std::optional<Way> way =
        linked(driver, from, lane.deck, *entry > 0 ? WayPoint{bearingAt(lane.path, *entry)} : startOf(lane));
    if (!way)
        return std::nullopt;
    way->route.append({Leg::Kind::Lane, lane.deck, id, *entry}, lane.path);
    const double inside = std::min(way->linkEnd + build.length - overhang, way->route.length());
    return isPassable(fleet_, driver, way->route, from, inside) ? way : std::nullopt;
}

std::optional<Way> Wayfinder::beside(const Driver& driver, double from, LaneId lane, Side side,
                                     bool mustBeOpen) const
{
    const Bearing eye = bearingAt(driver.route.path(), from);
    const double along = std::max(0.0, site_.lanes[lane].path.placeOf(eye.point).along);
    // Arrows may pass a driver on across several lanes.
    for (std::size_t hops = 0; hops < site_.lanes.size(); ++hops) {
        const std::optional<LaneId> next = neighbourOf(lane, along, side);
        const auto entry = next ? entryInto(site_.lanes[*next], driver, eye) : std::nullopt;
        if (!next || !entry)
            break;
        const Aspect aspect = aspectAt(*next, *entry);
        if (!mustBeOpen || (aspect == Aspect::Down && farthestGreen(site_.lanes[*next], *entry, eye)))
            return wayInto(*next, driver, from);
        if (sideOf(aspect) != side)
            break;
        lane = *next;
    }
    return std::nullopt;
}

std::optional<Way> Wayfinder::bestWay(const Driver& driver, double from, DeckId deck, bool mayPark) const
{
    struct Offer {
        double distance;
        LaneId lane;
        Aspect aspect;
    };
    const Bearing eye = bearingAt(driver.route.path(), from);
    std::vector<Offer> offers;
    for (const LaneId id : site_.lanes.ids()) {
        const Lane& lane = site_.lanes[id];
        if (lane.deck != deck || (!mayPark && lane.use == LaneUse::Parking) || driver.route.takes(id, from))
            continue;
        const std::optional<double> entry = entryInto(lane, driver, eye);
        const Aspect aspect = entry ? aspectAt(id, *entry) : Aspect::Cross;
        if (const auto distance =
                entry && aspect != Aspect::Cross ? farthestGreen(lane, *entry, eye) : std::nullopt)
            offers.push_back({*distance, id, aspect});
    }
    std::ranges::stable_sort(offers, std::greater<>(), &Offer::distance);
    for (const Offer& offer : offers) {
        const std::optional<Side> side = sideOf(offer.aspect);
        if (auto way =
                side ? beside(driver, from, offer.lane, *side, true) : wayInto(offer.lane, driver, from))
            return way;
    }
    return std::nullopt;
}

std::optional<Way> Wayfinder::towardsGreen(const Driver& driver, double from, DeckId deck) const
{
    return bestWay(driver, from, deck, true);
}

std::optional<Way> Wayfinder::towardsOutlet(const Driver& driver, DeckId deck) const
{
    return bestWay(driver, driver.route.length(), deck, false);
}

std::optional<Way> Wayfinder::towardsExit(const Driver& driver, DeckId deck) const
{
    const double from = driver.route.length();
    const double length = driver.build().length;
    std::optional<Way> best;
    for (const DoorId id : site_.doors.ids()) {
        const Door& door = site_.doors[id];
        if (door.isEntrance || door.deck != deck || door.width < driver.build().width)
            continue;
        std::optional<Way> way = linked(driver, from, deck, wayPointOf(door));
        if (!way || (best && way->linkEnd >= best->linkEnd))
            continue;
        way->exit = id;
        way->route.append({Leg::Kind::Away},
                          layout_.port
                              ? layout_.port->roads[id]
                              : Path({door.position, door.position + door.direction * (length + 1)}));
        if (isPassable(fleet_, driver, way->route, from, way->linkEnd + length))
            best = std::move(way);
    }
    return best;
}

} // namespace simwright::cardeck
