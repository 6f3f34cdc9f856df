#include "Reach.h"

#include "Ways.h"

#include <deque>

namespace simwright::cardeck {
namespace {

constexpr double carWidth = 1.9;

std::optional<Path> clearLink(const Layout& layout, DeckId deck, const WayPoint& from, const WayPoint& to)
{
    std::optional<Path> link = linkBetween(layout.site.decks[deck], from, to);
    const auto isInTheWay = [&](const Obstacle& obstacle) {
        return obstacle.deck == deck && touches(*link, carWidth, obstacle.footprint);
    };
    return link && std::ranges::none_of(layout.obstacles, isInTheWay) ? link : std::nullopt;
}

/// The way into a lane for a driver who can see one of its LEDs.
std::optional<Path> wayInto(const Layout& layout, const Lane& lane, DeckId deck, const WayPoint& from)
{
    const auto isSeen = [&](LedId led) {
        return isInSight(layout, deck, from.bearing, layout.site.leds[led].position);
    };
    if (lane.deck != deck || std::ranges::none_of(lane.leds, isSeen))
        return std::nullopt;
    return clearLink(layout, deck, from, startOf(lane));
}

void addRampsAcross(const Site& site, DeckId deck, const Path& way, double width,
                    const std::vector<LaneId>& taken, std::vector<LaneId>& ramps)
{
    for (const LaneId id : site.lanes.ids()) {
        const Lane& ramp = site.lanes[id];
        if (ramp.use == LaneUse::Ramp && lowerDeckOf(ramp) == deck && std::ranges::count(taken, id) == 0 &&
            std::ranges::count(ramps, id) == 0 && touches(way, width, footprintOf(ramp)))
            ramps.push_back(id);
    }
}

void traceWaysIn(Layout& layout)
{
    struct Fork {
        WayPoint place;
        DeckId deck;
        DeckId doorDeck;
        std::vector<LaneId> via;
        std::vector<LaneId> blockedBy;
        double clearance;
    };
    Site& site = layout.site;
    std::deque<Fork> forks;
    for (const Door& door : site.doors) {
        if (door.isEntrance)
            forks.push_back(
                {wayPointOf(door), door.deck, door.deck, {}, {}, site.decks[door.deck].clearance});
    }
    for (; !forks.empty(); forks.pop_front()) {
        const Fork fork = forks.front();
        for (const LaneId id : site.lanes.ids()) {
            Lane& lane = site.lanes[id];
            const auto link = lane.doorDeck ? std::nullopt : wayInto(layout, lane, fork.deck, fork.place);
            if (!link)
                continue;
            lane.doorDeck = fork.doorDeck;
            lane.via = fork.via;
            lane.blockedBy = fork.blockedBy;
            lane.clearance =
                std::min({lane.clearance, fork.clearance, clearanceAlong(layout, fork.deck, *link)});
            std::vector<LaneId> taken = fork.via;
            taken.push_back(id);
            addRampsAcross(site, fork.deck, *link, lane.width, taken, lane.blockedBy);
            addRampsAcross(site, fork.deck, lane.path, lane.width, taken, lane.blockedBy);
            if (lane.use != LaneUse::Parking)
                forks.push_back(
                    {endOf(lane), lane.endDeck, fork.doorDeck, taken, lane.blockedBy, lane.clearance});
        }
    }
}

/// Works back from the exits, so that each lane gets a shortest way out.
void traceWaysOut(Layout& layout)
{
    Site& site = layout.site;
    List<LaneId, bool> isTraced(site.lanes.size());
    std::deque<LaneId> outlets;
    const auto trace = [&](LaneId id, const Path& link, const Lane* next, std::vector<LaneId> taken) {
        Lane& lane = site.lanes[id];
        isTraced[id] = true;
        lane.exitVia = taken;
        lane.exitBlockedBy = next ? next->exitBlockedBy : std::vector<LaneId>();
        taken.push_back(id);
        addRampsAcross(site, lane.endDeck, link, lane.width, taken, lane.exitBlockedBy);
        addRampsAcross(site, lane.endDeck, lane.path, lane.width, taken, lane.exitBlockedBy);
        if (lane.use != LaneUse::Parking)
            outlets.push_back(id);
    };
    for (const Door& door : site.doors) {
        for (const LaneId id : site.lanes.ids()) {
            const Lane& lane = site.lanes[id];
            if (door.isEntrance || isTraced[id] || lane.endDeck != door.deck)
                continue;
            if (const auto link = clearLink(layout, door.deck, endOf(lane), wayPointOf(door)))
                trace(id, *link, nullptr, {});
        }
    }
    for (; !outlets.empty(); outlets.pop_front()) {
        const Lane& outlet = site.lanes[outlets.front()];
        std::vector<LaneId> taken = outlet.exitVia;
        taken.insert(taken.begin(), outlets.front());
        for (const LaneId id : site.lanes.ids()) {
            const Lane& lane = site.lanes[id];
            if (const auto link =
                    isTraced[id] ? std::nullopt : wayInto(layout, outlet, lane.endDeck, endOf(lane)))
                trace(id, *link, &outlet, taken);
        }
    }
}

} // namespace

void traceRoutes(Layout& layout)
{
    traceWaysIn(layout);
    traceWaysOut(layout);
}

} // namespace simwright::cardeck
