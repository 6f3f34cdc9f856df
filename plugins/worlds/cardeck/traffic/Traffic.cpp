#include "Traffic.h"

#include "Lookout.h"

namespace simwright::cardeck {
namespace {

using Stage = VehicleState::Stage;

constexpr double gapToStructure = 0.05;
constexpr double gapToPerson = 1;
/// A driver who has stood this long under the last green LED takes it for a place to park.
constexpr Time settlingTime = std::chrono::seconds(5);
constexpr Time stuckAfter = std::chrono::seconds(90);

/// How far a vehicle may go in one step, and still stop gently within `room`.
double advanceWithin(double room, double seconds)
{
    constexpr double closeEnough = 0.003;
    return room < closeEnough ? 0 : std::min(room, std::sqrt(2 * driving::braking * room) * seconds);
}

QString causeOf(Hindrance hindrance)
{
    switch (hindrance) {
    case Hindrance::Vehicle:
    case Hindrance::Merge:
        return "another vehicle is in its way";
    case Hindrance::Person:
        return "someone is in its way";
    case Hindrance::Structure:
        return "a wall, a pillar or a low ceiling is in its way";
    case Hindrance::Ramp:
        return "a ramp is in its way";
    default:
        return "its driver sees no way on that is open and has room";
    }
}

} // namespace

Traffic::Traffic(const Settings& world, const Layout& layout, SignalBoard& board)
    : layout_(layout),
      board_(board),
      releaseInterval_(fromSeconds(world.group("port").number("release_interval_s"))),
      nextDepartures_(layout.site.lanes.size()),
      structure_(layout, board, fleet_.occupancy),
      arrivals_(layout, board, fleet_, releaseInterval_),
      navigator_(layout, board, fleet_, merges_, news_),
      walkers_(readWalkers(world, layout.site, fleet_.occupancy))
{
}

void Traffic::add(std::vector<Journey> journeys)
{
    for (Journey& journey : journeys) {
        const VehicleId id = vehicles_.add(journey.booking);
        const Sections sections = sectionsOf(journey.booking.kind, journey.booking.build);
        fleet_.drivers.add({id, std::move(journey), sections});
        fleet_.states.add({.sectionCount = sections.count});
    }
    arrivals_.expectNewDrivers();
}

void Traffic::admit(Time now)
{
    for (const VehicleId id : arrivals_.admit(now, news_)) {
        Driver& driver = fleet_.drivers[id];
        for (std::size_t i = 0; i < driver.sections.count; ++i)
            driver.places.at(i) =
                fleet_.occupancy.add({Occupant::Kind::Vehicle, static_cast<std::uint32_t>(id)});
        driver.lastMoved = now;
        navigator_.planStops(driver);
        place(driver);
        present_.push_back(id);
    }
}

void Traffic::requeue()
{
    for (const VehicleId id : arrivals_.requeue())
        place(fleet_.drivers[id]);
}

void Traffic::scaleSpeeds(double factor)
{
    for (Driver& driver : fleet_.drivers)
        driver.journey.speed *= factor;
}

void Traffic::step(Time now, Time length)
{
    structure_.moveRamps(board_, fleet_, length);
    if (phase_ == Phase::Loading)
        arrivals_.release(now, news_);
    merges_.giveWay(fleet_);
    for (Walker& walker : walkers_)
        walk(walker, fleet_, now, length);

    bool hasOneLeft = false;
    for (const VehicleId id : present_) {
        Driver& driver = fleet_.drivers[id];
        if (driver.isAsleep && !wakes(driver, now))
            continue;
        drive(driver, now, length);
        hasOneLeft = hasOneLeft || fleet_.states[id].stage == Stage::Gone;
    }
    if (hasOneLeft)
        std::erase_if(present_, [&](VehicleId id) { return fleet_.states[id].stage == Stage::Gone; });
}

bool Traffic::wakes(Driver& driver, Time now)
{
    const bool isBehindOne = driver.limit.cause == Hindrance::Vehicle;
    if (!fleet_.states[driver.id].isParked || (isBehindOne && fleet_.states[driver.limit.blocker].isParked))
        return false;
    if (phase_ == Phase::Unloading) {
        const LaneId lane = driver.route.lastLeg().lane;
        driver.isLeaving = board_.isOpen(lane) && now >= nextDepartures_[lane];
        if (driver.isLeaving) {
            nextDepartures_[lane] = now + releaseInterval_;
            driver.lastMoved = now;
        }
        return driver.isLeaving;
    }
    if (driver.limit.cause != Hindrance::Signal)
        return isBehindOne;
    const std::optional<double> stop = navigator_.signalStop(driver);
    return !stop || *stop > driver.front + 0.1;
}

Limit Traffic::obstacleLimit(const Driver& driver, double reach) const
{
    const double farthest = std::min(driver.front + reach, driver.route.length());
    const auto found =
        firstObstruction(fleet_, driver, farthest + std::max(layout_.site.parkingGap, gapToPerson));
    if (!found)
        return {};
    switch (found->occupant->kind) {
    case Occupant::Kind::Vehicle:
        return {found->front - layout_.site.parkingGap, Hindrance::Vehicle,
                static_cast<VehicleId>(found->occupant->index)};
    case Occupant::Kind::Person:
        return {found->front - gapToPerson, Hindrance::Person};
    case Occupant::Kind::Ramp:
        return {found->front - gapToStructure, Hindrance::Ramp};
    default:
        return {found->front - gapToStructure, Hindrance::Structure};
    }
}

Limit Traffic::signalLimit(Driver& driver, Time now)
{
    std::optional<double> stop = navigator_.signalStop(driver);
    if (stop && navigator_.dodge(driver, now))
        stop = navigator_.signalStop(driver);
    return stop ? Limit{*stop, Hindrance::Signal} : Limit{};
}

void Traffic::noteCollision(const Driver& driver, const Limit& obstacle)
{
    const bool isVehicle = obstacle.cause == Hindrance::Vehicle;
    const double gap = isVehicle ? layout_.site.parkingGap
                                 : (obstacle.cause == Hindrance::Person ? gapToPerson : gapToStructure);
    const double itsSpeed = isVehicle ? fleet_.drivers[obstacle.blocker].speed : 0;
    const double needed = (driver.speed * driver.speed - itsSpeed * itsSpeed) / (2 * driving::hardestBraking);
    if (needed > obstacle.front + gap - driver.front + 0.01)
        news_.incidents.push_back({Incident::Kind::Collision, driver.id,
                                   isVehicle ? "it runs into " + vehicles_[obstacle.blocker].id
                                             : "it cannot stop: " + causeOf(obstacle.cause)});
}

void Traffic::drive(Driver& driver, Time now, Time length)
{
    const double seconds = toSeconds(length);
    const double wanted =
        std::clamp(driver.journey.speed, std::max(0.0, driver.speed - driving::braking * seconds),
                   driver.speed + driving::acceleration * seconds);
    const double reach = wanted * wanted / (2 * driving::braking) + 4 * wanted * seconds + 0.1;

    const Limit signal = signalLimit(driver, now);
    Limit obstacle = obstacleLimit(driver, reach);
    // Nobody chooses before the vehicle ahead has, so that turns at a merge go in the order of the queue.
    const double end = driver.route.length();
    const bool isFirst =
        obstacle.cause != Hindrance::Vehicle || obstacle.front + layout_.site.parkingGap >= end;
    if (driver.front + reach >= end && isFirst && signal.front >= end &&
        navigator_.goOn(driver, phase_, now)) {
        merges_.giveWay(fleet_);
        obstacle = obstacleLimit(driver, reach);
    }
    noteCollision(driver, obstacle);

    const bool isLastLeg = driver.route.lastLeg().kind == Leg::Kind::Away;
    Limit limit = isLastLeg ? Limit{} : Limit{driver.route.length(), Hindrance::RouteEnd};
    const Limit halt = driver.stops.empty() ? Limit{} : Limit{driver.stops.back().front, Hindrance::Halt};
    for (const Limit& other : {obstacle, Limit{driver.mergeLimit, Hindrance::Merge}, halt})
        limit = other.front < limit.front ? other : limit;
    // A light that turns red at the last moment cannot stop a vehicle dead.
    const double signalled = std::max(advanceWithin(signal.front - driver.front, seconds),
                                      (driver.speed - driving::hardestBraking * seconds) * seconds);
    const double advance =
        std::min({wanted * seconds, advanceWithin(limit.front - driver.front, seconds), signalled});
    driver.limit = signal.front < limit.front ? signal : limit;
    driver.isAsleep = false;

    const bool wasMoving = std::exchange(driver.speed, advance / seconds) > 0;
    if (advance > 0) {
        driver.front += advance;
        driver.lastMoved = now + length;
        driver.wasReportedStuck = false;
    }
    if (advance > 0 || wasMoving)
        place(driver);
    // One that leaves where the drawings end is gone when it reaches a wall.
    const bool isCornered = advance == 0 && driver.limit.cause == Hindrance::Structure &&
                            driver.limit.front + gapToStructure >= driver.route.lastLeg().start;
    if (isLastLeg && (driver.front >= driver.route.length() || isCornered))
        remove(driver);
    else if (advance == 0)
        stand(driver, now + length);
}

void Traffic::stand(Driver& driver, Time now)
{
    VehicleState& state = fleet_.states[driver.id];
    const Hindrance cause = driver.limit.cause;
    const Time stood = now - driver.lastMoved;
    const bool isBehindOne = cause == Hindrance::Vehicle;
    if (state.stage == Stage::Queueing) {
        driver.isAsleep = !isBehindOne || fleet_.drivers[driver.limit.blocker].isAsleep;
        return;
    }
    if (cause == Hindrance::Halt && stood >= driver.stops.back().length) {
        driver.stops.pop_back();
        driver.journey.pause.reset();
    }

    const Leg& last = driver.route.lastLeg();
    const bool mayPark = last.kind == Leg::Kind::Lane &&
                         layout_.site.lanes[last.lane].use == LaneUse::Parking && !driver.isLeaving;
    const bool isParked = mayPark && (cause == Hindrance::RouteEnd || cause == Hindrance::Structure ||
                                      (isBehindOne && fleet_.states[driver.limit.blocker].isParked) ||
                                      (cause == Hindrance::Signal && stood >= settlingTime));
    if (std::exchange(state.isParked, isParked) != isParked)
        news_.changed.push_back(driver.id);
    if (isParked)
        driver.stops.clear();
    driver.isAsleep = isParked;

    // Of a line of vehicles that wait, only the first is worth a report, unless they wait for each other.
    const bool isInLine =
        cause == Hindrance::Merge || (isBehindOne && !fleet_.states[driver.limit.blocker].isParked &&
                                      fleet_.drivers[driver.limit.blocker].limit.blocker != driver.id);
    const bool isWalledIn =
        isParked && cause == Hindrance::Structure && driver.front < driver.route.length() - 1;
    const bool hasWaited = !isParked && cause != Hindrance::Halt && !isInLine && stood >= stuckAfter;
    if ((isWalledIn || hasWaited) && !std::exchange(driver.wasReportedStuck, true))
        news_.incidents.push_back({Incident::Kind::Stuck, driver.id, causeOf(cause)});
}

void Traffic::place(Driver& driver)
{
    VehicleState& state = fleet_.states[driver.id];
    for (std::size_t i = 0; i < driver.sections.count; ++i) {
        const Volume volume = driver.volumeAt(driver.route, driver.front, driver.sections.parts.at(i));
        fleet_.occupancy.move(driver.places.at(i), volume);
        state.footprints.at(i) = volume.footprint;
    }
    const double middle = driver.front - driver.build().length / 2;
    const Leg& leg = driver.route.legsFrom(middle).front();
    const std::optional<DeckId> frontDeck = driver.route.legsFrom(driver.front).front().deck;
    const bool isWaiting = leg.kind == Leg::Kind::Queue && !driver.door;
    state.stage = leg.deck ? Stage::OnBoard : (isWaiting ? Stage::Queueing : Stage::Ashore);
    state.deck = frontDeck.value_or(leg.deck.value_or(state.deck));
    state.place = leg.kind == Leg::Kind::Lane ? std::optional(LanePlace{leg.lane, leg.alongLane(middle)})
                                              : std::nullopt;
    state.speed = driver.speed;
    state.isParked = false;
    news_.changed.push_back(driver.id);
}

void Traffic::remove(Driver& driver)
{
    for (std::size_t i = 0; i < driver.sections.count; ++i)
        fleet_.occupancy.remove(driver.places.at(i));
    merges_.leave(driver.id);
    VehicleState& state = fleet_.states[driver.id];
    state.stage = Stage::Gone;
    state.place.reset();
    state.speed = 0;
    news_.changed.push_back(driver.id);
}

Pose Traffic::poseOf(VehicleId id, std::size_t section) const
{
    const Driver& driver = fleet_.drivers[id];
    const Section& part = driver.sections.parts.at(section);
    const Vec3 front = driver.route.path().pointAt(driver.front - part.front);
    const Vec3 rear = driver.route.path().pointAt(driver.front - part.rear);
    return {(front + rear) / 2, Quat::lookingAlong(front - rear)};
}

} // namespace simwright::cardeck
