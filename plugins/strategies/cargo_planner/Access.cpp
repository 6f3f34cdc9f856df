#include "Access.h"

namespace simwright::cardeck {

namespace {

/// The tests that a lane must pass, in the order in which they explain a refusal.
enum class Refusal { Use, Class, Height, Width, Length, Door, Way, None };

bool hasDoor(const Site& site, const Lane& lane, const Booking& vehicle)
{
    // No light sends a vehicle without a loading lane to a deck, so it is expected at the first entrance.
    const auto first = std::ranges::find_if(site.doors, &Door::isEntrance);
    if (!vehicle.loadingLane && first != site.doors.end() && first->deck != lane.doorDeck)
        return false;
    return std::ranges::any_of(site.doors, [&](const Door& door) {
        return door.isEntrance && door.deck == lane.doorDeck && door.width >= vehicle.build.width;
    });
}

Refusal refusal(const Site& site, const Lane& lane, const Booking& vehicle)
{
    const auto letsThrough = [&](LaneId id) {
        const Lane& way = site.lanes[id];
        return way.fits(vehicle) && way.classes.has(vehicle.kind) && !way.leds.empty();
    };
    if (lane.use != LaneUse::Parking || lane.leds.empty())
        return Refusal::Use;
    if (!lane.classes.has(vehicle.kind))
        return Refusal::Class;
    if (vehicle.build.height > lane.clearance)
        return Refusal::Height;
    if (vehicle.build.width > lane.width)
        return Refusal::Width;
    if (!hasRoom(site, lane, lane.path.length(), vehicle))
        return Refusal::Length;
    if (!hasDoor(site, lane, vehicle))
        return Refusal::Door;
    return std::ranges::all_of(lane.via, letsThrough) ? Refusal::None : Refusal::Way;
}

bool hangsOver(const Lane& ramp, const Lane& lane)
{
    for (int metre = 0; metre <= ramp.path.length(); ++metre) {
        const Path::Place place = lane.path.placeOf(ramp.path.pointAt(metre));
        if (place.along > 0 && place.along < lane.path.length() &&
            std::abs(place.left) < (ramp.width + lane.width) / 2)
            return true;
    }
    return false;
}

Berth berthOf(const Site& site, LaneId id)
{
    const Lane& lane = site.lanes[id];
    Berth berth;
    if (site.ship)
        berth.offset = site.ship->offsetOf(lane.path.pointAt(lane.path.length() / 2));
    berth.decks.push_back(lane.deck);
    for (const LaneId way : lane.via)
        berth.decks.push_back(site.lanes[way].deck);

    std::vector<LaneId> taken;
    std::ranges::copy_if(lane.blockedBy, std::back_inserter(taken),
                         [&](LaneId ramp) { return hangsOver(site.lanes[ramp], lane); });
    for (const LaneId other : site.lanes.ids()) {
        const std::vector<LaneId>& via = site.lanes[other].via;
        if (std::ranges::find_first_of(via, taken) != via.end())
            berth.cutsOff.push_back(other);
    }
    return berth;
}

} // namespace

Access::Access(const Site& site, const CheckInList& vehicles)
{
    const std::vector<LaneId> all = site.lanes.ids();
    for (const LaneId lane : all)
        berths_.add(berthOf(site, lane));

    for (const Booking& vehicle : vehicles) {
        std::vector<LaneId>& lanes = lanes_.emplace_back();
        double length = 0;
        for (const LaneId lane : all) {
            if (refusal(site, site.lanes[lane], vehicle) == Refusal::None) {
                lanes.push_back(lane);
                length += site.lanes[lane].path.length();
            }
        }
        for (const LaneId lane : lanes)
            berths_[lane].demand += (vehicle.build.length + site.parkingGap) / length;
    }
    for (std::vector<LaneId>& lanes : lanes_)
        std::ranges::stable_sort(lanes, {}, [&](LaneId lane) { return berths_[lane].demand; });
}

bool hasRoom(const Site& site, const Lane& lane, double free, const Booking& vehicle)
{
    // An LED above a parked vehicle is red, and the next driver needs a green one to head for.
    return vehicle.build.length + site.parkingGap <= free &&
           site.leds[lane.leds.front()].along + site.parkingGap < free;
}

QString whyNoLane(const Site& site, const Booking& vehicle)
{
    Refusal nearest = Refusal::Use;
    for (const Lane& lane : site.lanes)
        nearest = std::max(nearest, refusal(site, lane, vehicle));
    switch (nearest) {
    case Refusal::Use:
        return QStringLiteral("there is no parking lane with LEDs");
    case Refusal::Class:
        return QStringLiteral("no lane takes the class %1").arg(nameOf(vehicle.kind));
    case Refusal::Height:
        return QStringLiteral("at %1 m it is too high for the lanes of its class").arg(vehicle.build.height);
    case Refusal::Width:
        return QStringLiteral("at %1 m it is too wide for the lanes of its class").arg(vehicle.build.width);
    case Refusal::Length:
        return QStringLiteral("at %1 m it is too long for the lanes of its class").arg(vehicle.build.length);
    case Refusal::Door:
        return QStringLiteral("no door that it can use leads to a lane that takes it");
    default:
        return QStringLiteral("a ramp or lane on the way to its lanes does not take it");
    }
}

} // namespace simwright::cardeck
