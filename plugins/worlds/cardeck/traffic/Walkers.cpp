#include "Walkers.h"

#include "cardeck/site/Names.h"

namespace simwright::cardeck {
namespace {

constexpr double halfWidth = 0.28;
constexpr Time patience = std::chrono::seconds(3);

Volume volumeOf(const Walker& walker, const Vec3& feet)
{
    return Volume::standing({feet, {1, 0, 0}, halfWidth, halfWidth}, walker.height);
}

/// The room that a vehicle takes, with what it needs to stop.
Volume claimOf(const Occupant& vehicle, const Fleet& fleet)
{
    const double speed = fleet.states[static_cast<VehicleId>(vehicle.index)].speed;
    const double stopping = speed * speed / (2 * driving::braking) + speed / 2;
    Volume claim = vehicle.volume;
    claim.footprint.centre = claim.footprint.centre + claim.footprint.axis * (stopping / 2);
    claim.footprint.halfLength += stopping / 2;
    claim.footprint = claim.footprint.grown(speed > 0 ? 0.3 : 0);
    return claim;
}

bool isSafe(const Fleet& fleet, const Volume& here, const Volume& there)
{
    constexpr double lookingDistance = 25;
    Volume around = there;
    around.footprint = there.footprint.grown(lookingDistance);
    return std::ranges::none_of(fleet.occupancy.within(around), [&](const Occupant* each) {
        if (each->kind == Occupant::Kind::Person)
            return false;
        // Someone who is already in a vehicle's way had better walk on.
        const Volume claim = each->kind == Occupant::Kind::Vehicle ? claimOf(*each, fleet) : each->volume;
        return each->volume.overlaps(there) || (claim.overlaps(there) && !claim.overlaps(here));
    });
}

} // namespace

std::vector<Walker> readWalkers(const Settings& world, const Site& site, Occupancy& occupancy)
{
    std::vector<Walker> walkers;
    for (const Settings& object : objectsOf(world, "person")) {
        Walker walker{object.text("id"), object.path(), object.number("height_m")};
        const Vec3 floor{0, 0, site.decks[deckOf(object, site)].floorZ};
        for (const Vec3& point : object.points("points"))
            walker.path.append(Path::flat(point) + floor);
        if (walker.path.points().empty())
            throw InputError(object.problem("points", "it needs a point to stand at"));
        walker.pose.position = walker.path.points().front();
        walker.speed = object.number("speed_mps");
        walker.start = fromSeconds(object.number("start_s"));
        walker.place = occupancy.add({Occupant::Kind::Person, static_cast<std::uint32_t>(walkers.size()),
                                      volumeOf(walker, walker.pose.position)});
        walkers.push_back(std::move(walker));
    }
    return walkers;
}

void walk(Walker& walker, Fleet& fleet, Time now, Time length)
{
    if (now < walker.start || walker.path.length() == 0)
        return;
    const double along =
        std::clamp(walker.along + walker.sense * walker.speed * toSeconds(length), 0.0, walker.path.length());
    const auto [feet, direction] = bearingAt(walker.path, along);
    if (isSafe(fleet, volumeOf(walker, walker.pose.position), volumeOf(walker, feet))) {
        walker.along = along;
        walker.pose = {feet, Quat::lookingAlong(direction * walker.sense)};
        walker.waited = {};
        fleet.occupancy.move(walker.place, volumeOf(walker, feet));
    } else {
        walker.waited += length;
    }
    const bool isAtEnd = walker.along == (walker.sense > 0 ? walker.path.length() : 0);
    if (isAtEnd || walker.waited >= patience) {
        walker.sense = -walker.sense;
        walker.waited = {};
    }
}

} // namespace simwright::cardeck
