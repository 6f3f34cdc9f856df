#include "Arrivals.h"

#include "Lookout.h"

namespace simwright::cardeck {
namespace {

/// A queue at a red light moves up once it has this much room.
constexpr double roomToMoveUp = 12;

} // namespace

Arrivals::Arrivals(const Layout& layout, const SignalBoard& board, Fleet& fleet, Time releaseInterval)
    : layout_(layout),
      board_(board),
      fleet_(fleet),
      releaseInterval_(releaseInterval),
      queues_(layout.site.loadingLanes.size())
{
}

void Arrivals::expectNewDrivers()
{
    for (; known_ < fleet_.drivers.size(); ++known_)
        expected_.push_back(static_cast<VehicleId>(known_));
    std::ranges::stable_sort(expected_, {},
                             [&](VehicleId id) { return fleet_.drivers[id].journey.booking.checkIn; });
}

void Arrivals::enqueue(Driver& driver, LoadingLaneId lane)
{
    Queue& queue = queues_[lane];
    const Path& line = layout_.port.value().queues[lane];
    double front = line.length();
    if (queue.last && fleet_.states[*queue.last].stage != VehicleState::Stage::Gone) {
        const Driver& ahead = fleet_.drivers[*queue.last];
        if (ahead.route.legsFrom(ahead.rear()).front().kind == Leg::Kind::Queue)
            front = line.placeOf(ahead.route.path().pointAt(ahead.rear())).along - layout_.site.parkingGap;
    }
    driver.front = driver.build().length;
    driver.route = {};
    driver.route.append({Leg::Kind::Queue}, Path({line.pointAt(front - driver.front), line.points().back()}));
    driver.speed = 0;
    queue.last = driver.id;
    queue.waiting.push_back(driver.id);
}

std::optional<DoorId> Arrivals::entranceFor(DeckId deck) const
{
    const Site& site = layout_.site;
    const auto doorOn = [&](DeckId wanted) -> std::optional<DoorId> {
        const auto found = std::ranges::find_if(
            site.doors, [&](const Door& door) { return door.isEntrance && door.deck == wanted; });
        return found == site.doors.end() ? std::nullopt
                                         : std::optional(static_cast<DoorId>(found - site.doors.begin()));
    };
    if (const std::optional<DoorId> door = doorOn(deck))
        return door;
    for (const Lane& lane : site.lanes) {
        if (lane.endDeck == deck && lane.doorDeck)
            return doorOn(*lane.doorDeck);
    }
    return std::nullopt;
}

bool Arrivals::isWalledOff(const Volume& room, DeckId deck) const
{
    const Footprint& floor = room.footprint;
    const Vec3 back = floor.centre - floor.axis * floor.halfLength;
    const auto isInHull = [&](double side) {
        return isInside(layout_.site.decks[deck].outline, back + floor.left() * (side * floor.halfWidth));
    };
    return (layout_.site.ship && !(isInHull(1) && isInHull(-1))) ||
           std::ranges::any_of(fleet_.occupancy.within(room),
                               [](const Occupant* each) { return each->kind == Occupant::Kind::Structure; });
}

bool Arrivals::driveIn(Driver& driver, Time now, std::vector<Volume>& taken)
{
    const Site& site = layout_.site;
    const Journey& journey = driver.journey;
    // A ship that has turned round has its entrances at the other end.
    if (journey.door)
        driver.door =
            site.doors[*journey.door].isEntrance ? journey.door : entranceFor(site.doors[*journey.door].deck);
    if (!journey.lane && !driver.door)
        return false;
    const Bearing start = journey.lane ? startOf(site.lanes[*journey.lane]).bearing
                                       : wayPointOf(site.doors[driver.door.value()]).bearing;

    const double length = driver.build().length;
    // One that is on time is as far in as it has come since, which keeps its phase against the sensors.
    const Time late = now - journey.booking.checkIn;
    double headStart = journey.lane && late < cycle ? journey.speed * toSeconds(late) : 0;
    const Vec3 rear = start.point - start.direction * length;
    const auto roomFrom = [&](const Vec3& back) {
        const Vec3 nose = start.point + start.direction * (headStart + site.parkingGap);
        return Volume::standing(Footprint::between(back, nose, driver.build().width), driver.build().height);
    };
    Volume room = roomFrom(rear);
    if (journey.lane && isWalledOff(room, site.lanes[*journey.lane].deck)) {
        headStart += length;
        room = roomFrom(start.point);
    }
    if (hasOtherVehicle(fleet_, driver, room) ||
        std::ranges::any_of(taken, [&](const Volume& other) { return other.overlaps(room); }))
        return false;
    taken.push_back(room);

    driver.route.append({Leg::Kind::Approach}, Path({rear, start.point}));
    if (journey.lane)
        driver.route.append({Leg::Kind::Lane, site.lanes[*journey.lane].deck, *journey.lane},
                            site.lanes[*journey.lane].path);
    driver.front = length + headStart;
    driver.speed = journey.speed;
    const double stopping = journey.speed * journey.speed / (2 * driving::braking);
    if (const auto ahead = firstObstruction(fleet_, driver, driver.front + stopping))
        driver.speed = std::sqrt(2 * driving::braking * (ahead->front - driver.front));
    return true;
}

std::vector<VehicleId> Arrivals::admit(Time now, News& news)
{
    std::vector<VehicleId> admitted;
    std::vector<Volume> taken;
    for (auto next = expected_.begin(); next != expected_.end();) {
        Driver& driver = fleet_.drivers[*next];
        const Booking& booking = driver.journey.booking;
        if (booking.checkIn > now)
            break;
        if (!booking.loadingLane && !driveIn(driver, now, taken)) {
            ++next;
            continue;
        }
        news.notices.push_back({Notice::Kind::Registered, now, driver.id});
        if (booking.loadingLane) {
            enqueue(driver, *booking.loadingLane);
            news.notices.push_back({Notice::Kind::Waiting, now, driver.id});
        }
        admitted.push_back(driver.id);
        next = expected_.erase(next);
    }
    return admitted;
}

void Arrivals::releaseFrom(LoadingLaneId lane, Time now, News& news)
{
    Queue& queue = queues_[lane];
    Driver& head = fleet_.drivers[queue.waiting.front()];
    const Deck& deck = layout_.site.decks[board_.light(lane).deck];
    const std::optional<DoorId> door = entranceFor(board_.light(lane).deck);
    if (!door || head.build().height > deck.clearance) {
        if (!std::exchange(queue.hasRefused, true))
            news.incidents.push_back({Incident::Kind::Refusal, head.id,
                                      (door ? "it is too high for " : "no entrance leads to ") + deck.name});
        return;
    }
    head.door = door;
    head.isAsleep = false;
    head.lastMoved = now;
    fleet_.states[head.id].stage = VehicleState::Stage::Ashore;
    news.changed.push_back(head.id);
    news.notices.push_back({Notice::Kind::Released, now, head.id});
    queue.waiting.pop_front();
    queue.nextRelease = now + releaseInterval_;
    queue.hasRefused = false;
}

void Arrivals::release(Time now, News& news)
{
    for (std::size_t i = 0; i < queues_.size(); ++i) {
        const auto lane = static_cast<LoadingLaneId>(i);
        const Queue& queue = queues_[lane];
        if (queue.waiting.empty() || now < queue.nextRelease)
            continue;
        const Driver& head = fleet_.drivers[queue.waiting.front()];
        if (board_.light(lane).isGreen) {
            releaseFrom(lane, now, news);
        } else if (head.isAsleep && head.route.length() - head.front > roomToMoveUp) {
            for (const VehicleId id : queue.waiting)
                fleet_.drivers[id].isAsleep = false;
        }
    }
}

std::vector<VehicleId> Arrivals::requeue()
{
    std::vector<VehicleId> moved;
    for (const LoadingLaneId lane : queues_.ids()) {
        for (const VehicleId id : std::exchange(queues_[lane], {}).waiting) {
            enqueue(fleet_.drivers[id], lane);
            moved.push_back(id);
        }
    }
    return moved;
}

} // namespace simwright::cardeck
