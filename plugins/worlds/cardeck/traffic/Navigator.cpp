#include "Navigator.h"

namespace simwright::cardeck {
namespace {

/// A driver who sees no way on looks again this often.
constexpr Time lookInterval = std::chrono::milliseconds(300);

bool isTimeToLook(Driver& driver, Time now)
{
    if (now < driver.nextLook)
        return false;
    driver.nextLook = now + lookInterval;
    return true;
}

} // namespace

void Navigator::planStops(Driver& driver) const
{
    driver.stops.clear();
    const Leg& leg = driver.route.lastLeg();
    if (leg.kind != Leg::Kind::Lane)
        return;
    const Lane& lane = layout_.site.lanes[leg.lane];
    const auto add = [&](double middle, Time length) {
        const double front = leg.alongRoute(middle) + driver.build().length / 2;
        if (middle >= leg.entry && front > driver.front && middle <= lane.path.length())
            driver.stops.push_back({front, length});
    };
    for (const Halt& halt : driver.journey.halts) {
        if (const Path::Place place = lane.path.placeOf(halt.point); std::abs(place.left) <= lane.width / 2)
            add(place.along, halt.length);
    }
    if (const std::optional<Pause>& pause = driver.journey.pause; pause && lane.use == LaneUse::Parking)
        add(pause->share * lane.path.length(), pause->length);
    std::ranges::sort(driver.stops, std::greater<>(), &Driver::Stop::front);
}

bool Navigator::take(Driver& driver, std::optional<Way> way)
{
    if (!way)
        return false;
    driver.route = std::move(way->route);
    const Leg& last = driver.route.lastLeg();
    if (way->exit)
        merges_.join(*way->exit, driver.id, way->linkStart, way->linkEnd);
    else if (last.entry == 0)
        merges_.join(last.lane, driver.id, way->linkStart, way->linkEnd);
    // A halt at the very end of the lane before is still to be made.
    std::vector<Driver::Stop> earlier = driver.stops;
    std::erase_if(earlier, [&](const Driver::Stop& stop) { return stop.front > way->linkEnd; });
    planStops(driver);
    driver.stops.insert(driver.stops.end(), earlier.begin(), earlier.end());
    return true;
}

std::optional<Way> Navigator::wayIn(Driver& driver, DeckId deck)
{
    const double from = driver.route.length();
    std::optional<Way> way = wayfinder_.towardsGreen(driver, from, deck);
    if (!way || !driver.journey.strays)
        return way;
    const LaneId shown = way->route.lastLeg().lane;
    if (layout_.site.lanes[shown].use != LaneUse::Parking)
        return way;
    for (const Wayfinder::Side side : {Wayfinder::Side::Right, Wayfinder::Side::Left}) {
        if (std::optional<Way> wrong = wayfinder_.beside(driver, from, shown, side, false)) {
            driver.ignoresSignals = true;
            news_.incidents.push_back(
                {Incident::Kind::WrongLane, driver.id,
                 QStringLiteral("it takes %1, though the signals show %2")
                     .arg(layout_.site.lanes[wrong->route.lastLeg().lane].id, layout_.site.lanes[shown].id)});
            return wrong;
        }
    }
    return way;
}

bool Navigator::leaveLane(Driver& driver)
{
    const Site& site = layout_.site;
    const LaneId id = driver.route.lastLeg().lane;
    const Lane& lane = site.lanes[id];
    const bool isArriving = !driver.isLeaving;
    if (isArriving && take(driver, wayIn(driver, lane.endDeck)))
        return true;
    const bool mayLeave = driver.isLeaving || (lane.use == LaneUse::Through && !site.ship);
    if (mayLeave && take(driver, wayfinder_.towardsExit(driver, lane.endDeck)))
        return true;
    if (driver.isLeaving && take(driver, wayfinder_.towardsOutlet(driver, lane.endDeck)))
        return true;

    // Where the drawings end, so does the scene.
    const bool hasExit = std::ranges::any_of(site.doors, [](const Door& door) { return !door.isEntrance; });
    const bool leadsOn = lane.use == LaneUse::Ramp || std::ranges::any_of(site.lanes, [&](const Lane& other) {
                             return std::ranges::count(other.via, id) > 0;
                         });
    if ((isArriving && leadsOn) || (hasExit && mayLeave))
        return false;
    const auto [point, direction] = driver.route.end();
    driver.route.append({Leg::Kind::Away}, Path({point, point + direction * (driver.build().length + 1)}));
    return true;
}

bool Navigator::goOn(Driver& driver, Phase phase, Time now)
{
    const Leg last = driver.route.lastLeg();
    if (last.kind == Leg::Kind::Queue && driver.door) {
        const Port& port = layout_.port.value();
        const Path& merge = port.merges[driver.journey.booking.loadingLane.value()];
        merges_.join({}, driver.id, driver.route.length(), driver.route.length() + merge.length());
        driver.route.append({Leg::Kind::Approach}, merge);
        driver.route.append({Leg::Kind::Approach}, port.roads[*driver.door]);
        return true;
    }
    if (last.kind == Leg::Kind::Approach) {
        return isTimeToLook(driver, now) &&
               take(driver, wayIn(driver, layout_.site.doors[driver.door.value()].deck));
    }
    if (last.kind != Leg::Kind::Lane)
        return false;
    if (layout_.site.lanes[last.lane].use == LaneUse::Parking && !driver.isLeaving)
        return false;
    driver.isLeaving = driver.isLeaving || phase == Phase::Unloading;
    return isTimeToLook(driver, now) && leaveLane(driver);
}

std::optional<double> Navigator::signalStop(const Driver& driver) const
{
    if (driver.isLeaving || driver.ignoresSignals)
        return std::nullopt;
    const std::optional<Wayfinder::Order> order = wayfinder_.orderAhead(driver);
    return order ? std::optional(order->stopAt) : std::nullopt;
}

bool Navigator::dodge(Driver& driver, Time now)
{
    const Leg leg = driver.route.legsFrom(driver.front).front();
    const Leg last = driver.route.lastLeg();
    // On its way into a lane, a driver thinks again only once it has had to stop.
    const bool isFree = leg.start == last.start || driver.speed == 0;
    if (!leg.deck || last.kind != Leg::Kind::Lane || !isFree || !isTimeToLook(driver, now))
        return false;
    const std::optional<Wayfinder::Order> order = wayfinder_.orderAhead(driver);
    std::optional<Way> way = order && order->turn
                                 ? wayfinder_.beside(driver, driver.front, last.lane, *order->turn, true)
                                 : wayfinder_.towardsGreen(driver, driver.front, *leg.deck);
    if (way) {
        merges_.leave(driver.id);
        driver.stops.clear();
    }
    return take(driver, std::move(way));
}

} // namespace simwright::cardeck
