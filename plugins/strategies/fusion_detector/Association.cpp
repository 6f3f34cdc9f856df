#include "Association.h"

#include <algorithm>
#include <ranges>

namespace simwright::cardeck::fusion {
namespace {

constexpr int mostSkipped = 3;
constexpr double topSpeed = 15;
/// What a vehicle gains between two posts from a standstill, which its mean speed does not show yet.
constexpr double pullAwaySpeed = 3;
/// Edges are late by up to a cycle, and early by one after an outlier.
constexpr double timingSlack = 2.5 * cycleSeconds;
constexpr double longestDropout = 5.5 * cycleSeconds;
/// A roof, and no bumper.
constexpr double roofHeight = 1.2;
/// The most floor that shows before a trailer.
constexpr double widestGap = 1.5;
/// No driver follows so closely that they would have to brake harder than this, in m/s².
constexpr double hardBraking = 5;
/// Any slower, and the gap to the next vehicle is no wider than that before a trailer.
constexpr double queueSpeed = 2.5;

/// From the best reason to the worst.
enum class Claim { UnderIt, NextInLine, Continues, OnTime, Likely, Faint, Overdue, None };

/// What may yet prove to be noise must not take a sighting from something more solid.
Claim capped(Claim claim, const Target& target)
{
    if (target.isVehicle)
        return claim;
    if (target.trail.isCovering() && !target.isStanding)
        return std::max(claim, Claim::OnTime);
    return std::max(claim, target.trail.isProved() ? Claim::Likely : Claim::Faint);
}

/// Whether it can have come so far, if its driver sped up at once. One late edge must not rule that out.
bool canReach(const Trail& trail, double along, double time)
{
    const double speed = trail.speed() ? 1.2 * std::max(*trail.speed(), pullAwaySpeed) + 1.5 : topSpeed;
    return std::ranges::any_of(
        trail.contacts() | std::views::reverse | std::views::take(2), [&](const Contact& from) {
            const double elapsed = time - from.sighting.begin;
            return elapsed > 0 && along - from.along() <= speed * (elapsed + timingSlack) + elapsed * elapsed;
        });
}

/// Noise makes glimpses all the time, so one must come when it is expected, and last about as long.
bool fitsGlimpse(const Target& target, const Station& station)
{
    const Trail& trail = target.trail;
    const Sighting& seen = station.gauge->sighting();
    if (!trail.speed())
        return seen.duration() >= 0.4 * trail.front().sighting.duration() &&
               !target.isOverdue(station.along, seen.begin);
    const double tolerance =
        *trail.speed() * 1.5 * cycleSeconds + 0.25 * (station.along - trail.front().along());
    return std::abs(trail.reachAt(seen.begin) - station.along) <= tolerance &&
           seen.duration() * *trail.speed() >= 0.45 * trail.length().value_or(0);
}

/// For a target whose front has yet to reach the post.
Claim claimFromBehind(const Target& target, const Row& row, const Station& station, bool isGlimpse)
{
    const Trail& trail = target.trail;
    const Sighting& seen = station.gauge->sighting();
    if (!canReach(trail, station.along, seen.begin))
        return Claim::None;
    // Close behind another vehicle, it passes posts that see no floor between the two.
    const int skipped = row.trustedBetween(frontOf(target), station.along,
                                           target.isVehicle ? trail.front().sighting.begin : endless);
    if (skipped > (target.isVehicle ? mostSkipped : 1))
        return Claim::None;
    if (isGlimpse)
        return fitsGlimpse(target, station) ? Claim::OnTime : Claim::None;
    if (target.isOverdue(station.along, seen.begin) && !trail.isCovering())
        return Claim::Overdue;
    return row.nextTrusted(frontOf(target)) >= station.along - Row::level ? Claim::NextInLine : Claim::OnTime;
}

/// For a target whose front is at the post or beyond.
Claim claimFromAhead(Target& target, const Station& station)
{
    Trail& trail = target.trail;
    const Sighting& seen = station.gauge->sighting();
    const Contact* earlier = trail.contactAt(station);
    const double behindFront = trail.reachAt(seen.begin) - station.along;
    const double body = trail.length().value_or(0) - 1;
    if (!earlier) {
        // Another row's post, or one whose sighting took longer to become firm.
        const Contact& first = trail.contacts().front();
        const bool isNear = station.along >= first.along() - 4 && seen.begin >= first.sighting.begin - 1;
        const bool isFresh = trail.isCovering() || seen.begin <= trail.front().sighting.end + timingSlack;
        return isNear && isFresh && behindFront < std::max(2.0, body) ? Claim::UnderIt : Claim::None;
    }
    const double floorTime = seen.begin - earlier->sighting.end - cycleSeconds;
    const bool goesOnLevel = std::abs(seen.firstHeight - earlier->sighting.lastHeight) < 0.06 &&
                             (earlier->hasStopped || seen.firstHeight > roofHeight);
    if (floorTime <= longestDropout && (goesOnLevel || behindFront < body))
        return Claim::UnderIt;
    const double speed = trail.speed().value_or(0);
    const bool isTowed =
        speed > queueSpeed && floorTime * speed <= widestGap && floorTime <= speed / (2 * hardBraking);
    // A glimpse just before a sighting was outliers, or the start of it.
    return isTowed || (earlier->isGlimpse && floorTime <= longestDropout) ? Claim::Continues : Claim::None;
}

} // namespace

Target* ownerOf(Targets& targets, const Row& row, const Station& station, bool isGlimpse)
{
    Target* owner = nullptr;
    Claim best = Claim::None;
    for (Target& target : targets) {
        if (target.isGone)
            continue;
        const bool isBehind = target.trail.front().along() < station.along - Row::level;
        const Claim claim = capped(isBehind ? claimFromBehind(target, row, station, isGlimpse)
                                            : claimFromAhead(target, station),
                                   target);
        if (claim < best) {
            best = claim;
            owner = &target;
        }
        // Nothing gets past a vehicle that is really there.
        if (isBehind && target.isVehicle && target.trail.isCovering())
            break;
    }
    return owner;
}

} // namespace simwright::cardeck::fusion
