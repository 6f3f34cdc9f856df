#include "Structure.h"

namespace simwright::cardeck {
namespace {

/// A raised ramp is a low ceiling, and any other fills the space down to the floor.
Volume volumeOf(const Site& site, const Lane& ramp, bool isRaised)
{
    const double top = site.decks[std::max(ramp.deck, ramp.endDeck)].floorZ;
    const Footprint footprint = footprintOf(ramp);
    return {footprint, isRaised ? top - deckDepth + 1e-3 : footprint.centre.z, top};
}

bool isInUse(const Site& site, LaneId ramp, bool isToBeLowered, const Fleet& fleet)
{
    if (isToBeLowered) {
        return std::ranges::any_of(
            fleet.occupancy.within(volumeOf(site, site.lanes[ramp], false)), [](const Occupant* each) {
                return each->kind == Occupant::Kind::Vehicle || each->kind == Occupant::Kind::Person;
            });
    }
    return std::ranges::any_of(fleet.drivers, [&](const Driver& driver) {
        const VehicleState::Stage stage = fleet.states[driver.id].stage;
        return (stage == VehicleState::Stage::OnBoard || stage == VehicleState::Stage::Ashore) &&
               driver.route.takes(ramp, driver.rear());
    });
}

} // namespace

Structure::Structure(const Layout& layout, const SignalBoard& board, Occupancy& occupancy) : layout_(layout)
{
    for (const Obstacle& obstacle : layout.obstacles) {
        const double height = clearanceAt(layout, obstacle.deck, obstacle.footprint.centre);
        occupancy.add({Occupant::Kind::Structure, 0, Volume::standing(obstacle.footprint, height)});
    }
    for (const Zone& zone : layout.zones) {
        const double ceiling = zone.footprint.centre.z + zone.clearance + 1e-3;
        occupancy.add({Occupant::Kind::Structure, 0, {zone.footprint, ceiling, ceiling + 0.1}});
    }
    for (const LaneId id : layout.site.lanes.ids()) {
        if (const Lane& lane = layout.site.lanes[id]; lane.use == LaneUse::Ramp)
            ramps_.emplace_back(id, occupancy.add({Occupant::Kind::Ramp, static_cast<std::uint32_t>(id),
                                                   volumeOf(layout.site, lane, board.lowering(id) == 0)}));
    }
}

void Structure::moveRamps(SignalBoard& board, Fleet& fleet, Time length) const
{
    for (const auto& [ramp, slot] : ramps_) {
        if (!board.wantsToMove(ramp) || isInUse(layout_.site, ramp, board.isMeantToBeLowered(ramp), fleet))
            continue;
        board.moveRamp(ramp, length);
        fleet.occupancy.move(slot,
                             volumeOf(layout_.site, layout_.site.lanes[ramp], board.lowering(ramp) == 0));
    }
}

} // namespace simwright::cardeck
