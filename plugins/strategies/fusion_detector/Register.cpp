#include "Register.h"

#include <algorithm>
#include <ranges>

namespace simwright::cardeck::fusion {
namespace {

/// A driver may wait for a green light between two lanes.
constexpr double longestWait = 60;
constexpr double longestWayOut = 20;
constexpr double longestLaneChange = 8;
constexpr double widestLaneChange = 5;

/// The greatest distance across the lane between the posts that saw two targets last.
double spanAcross(const Trail& a, const Trail& b, const Vec3& direction)
{
    double span = 0;
    for (const Contact& one : a.contacts() | std::views::reverse | std::views::take(2)) {
        for (const Contact& other : b.contacts() | std::views::reverse | std::views::take(2))
            span = std::max(span, std::abs(direction.cross(one.station->spot - other.station->spot).z));
    }
    return span;
}

} // namespace

Register::Register(const Site& site, std::vector<LaneTracker>& trackers, const Tuning& tuning)
    : site_(site),
      trackers_(trackers),
      tuning_(tuning),
      transits_(site.lanes.size()),
      lanes_(site.lanes.ids())
{
    const auto isWatched = [&](LaneId lane) { return !trackerOf(lane).row().stations().empty(); };
    for (const LaneId id : lanes_) {
        const Lane& lane = site.lanes[id];
        // A vehicle that may have gone on to park unseen stays counted where it was seen last.
        const double wait = isWatched(id) ? longestWait : (lane.use == LaneUse::Parking ? endless : 0);
        for (const LaneId feeder : lane.via)
            transits_[feeder].loading = std::max(transits_[feeder].loading, wait);
        if (std::ranges::any_of(lane.exitVia, isWatched))
            transits_[id].unloading = longestWayOut;
    }
}

double Register::transitTime(LaneId lane, Phase phase) const
{
    return phase == Phase::Loading ? transits_[lane].loading : transits_[lane].unloading;
}

void Register::enter(double now, Phase phase)
{
    for (const LaneId lane : lanes_) {
        for (Target& target : trackerOf(lane).targets()) {
            if (!target.isVehicle || target.number > 0 || target.isGone)
                continue;
            Target* twin = twinOf(now, target, lane);
            // While it straddles two rows, its track stays in the old lane.
            if (twin && (twin->trail.isCovering() || twin->stirredAt > target.stirredAt - 1))
                continue;
            Target* before = twin ? twin : forerunnerOf(lane, phase);
            target.number = before ? before->number : ++lastNumber_;
            if (before)
                before->isHandedOver = true;
        }
    }
}

/// The same vehicle, as a lane beside this one has seen it.
Target* Register::twinOf(double now, const Target& newcomer, LaneId lane) const
{
    const Lane& own = site_.lanes[lane];
    const Vec3 front = own.path.pointAt(newcomer.front);
    const Vec3 direction = own.path.directionAt(newcomer.front);
    const double height = newcomer.trail.height();
    const double widest =
        newcomer.cameFromTheSide ? widestLaneChange : (height > 2.15 ? 2.45 : 1.85) + tuning_.beamWidth;
    for (const LaneId id : lanes_) {
        if (id == lane || site_.lanes[id].deck != own.deck)
            continue;
        for (Target& other : trackerOf(id).targets()) {
            if (!other.isCounted() || (other.isResting && !newcomer.isStanding))
                continue;
            const Trail& trail = other.trail;
            const double unseen = trail.isCovering() ? 0 : now - other.stirredAt;
            const double along = unseen > 0 ? trail.reachAt(now) : other.front;
            const double tolerance = 3.5 + 0.3 * unseen * trail.speed().value_or(0);
            const Vec3 offset = site_.lanes[id].path.pointAt(along) - front;
            // A row that sees only a vehicle's edge finds it lower than it is.
            const bool isAlike = std::abs(trail.height() - height) <= 0.45 * std::max(trail.height(), height);
            if (unseen <= longestLaneChange && isAlike && std::abs(offset.dot(direction)) <= tolerance &&
                std::abs(offset.z) < 1 && spanAcross(trail, newcomer.trail, direction) < widest)
                return &other;
        }
    }
    return nullptr;
}

/// The vehicle that is next to come out of a lane that leads to this one.
Target* Register::forerunnerOf(LaneId lane, Phase phase) const
{
    if (phase == Phase::Loading) {
        for (const LaneId feeder : site_.lanes[lane].via | std::views::reverse) {
            if (Target* target = trackerOf(feeder).nextOut())
                return target;
        }
        return nullptr;
    }
    Target* first = nullptr;
    for (const LaneId feeder : lanes_) {
        Target* target =
            std::ranges::count(site_.lanes[feeder].exitVia, lane) > 0 ? trackerOf(feeder).nextOut() : nullptr;
        if (target && !target->isResting && (!first || target->stirredAt < first->stirredAt))
            first = target;
    }
    return first;
}

} // namespace simwright::cardeck::fusion
