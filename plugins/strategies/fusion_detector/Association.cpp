#include "Association.h"

#include <algorithm>

namespace simwright::cardeck::fusion {
namespace {

constexpr int mostSkipped = 3;
constexpr double topSpeed = 15;
/// Edges are late by up to a cycle, and early by one after an outlier.
constexpr double timingSlack = 2.5 * cycleSeconds;
constexpr double longestDropout = 5.5 * cycleSeconds;
/// A roof, and no bumper.
constexpr double roofHeight = 1.2;
/// The most floor that shows before a trailer.
constexpr double widestGap = 1.5;
/// No driver follows so closely that they would have to brake harder than this, in m/s².
constexpr double hardBraking = 5;

/// From the best reason to the worst.
enum class Claim { StillUnderIt, NextInLine, Continues, OnTime, Level, Overdue, None };

/// For a target whose front has yet to reach the post.
Claim claimFromBehind(const Target& target, const Row& row, const Station& station, bool isGlimpse)
{
    const Trail& trail = target.trail;
    const Sighting& seen = station.gauge->sighting();
    const double distance = station.along - trail.front().along();
    const double fastest = trail.speed() ? 1.5 * *trail.speed() + 5 : topSpeed;
    const double elapsed = seen.begin - trail.front().sighting.begin;
    if (elapsed <= 0 || elapsed + timingSlack < distance / fastest)
        return Claim::None;
    const int skipped = row.trustedBetween(trail.front().along(), station.along);
    if (skipped > (target.isVehicle ? mostSkipped : 1))
        return Claim::None;
    if (isGlimpse) {
        const double expected = trail.length() && trail.speed() ? *trail.length() / *trail.speed()
                                                                : trail.front().sighting.duration();
        const bool fits = seen.duration() >= 0.4 * expected && !target.isOverdue(station.along, seen.begin);
        return fits ? Claim::OnTime : Claim::None;
    }
    if (target.isOverdue(station.along, seen.begin) && !trail.isCovering())
        return Claim::Overdue;
    return skipped == 0 && target.isVehicle ? Claim::NextInLine : Claim::OnTime;
}

/// For a target whose front is at the post or beyond.
Claim claimFromAhead(Target& target, const Station& station)
{
    Trail& trail = target.trail;
    const Sighting& seen = station.gauge->sighting();
    const Contact* earlier = trail.contactAt(station);
    if (!earlier) {
        // Another row's post, or one whose sighting took longer to become firm.
        const double late = trail.reachAt(seen.begin) - station.along;
        const bool isNear = station.along >= trail.contacts().front().along() - 4 &&
                            seen.begin >= trail.contacts().front().sighting.begin - 1;
        const bool isFresh = trail.isCovering() || seen.begin <= trail.front().sighting.end + timingSlack;
        return isNear && isFresh && late < 2 ? Claim::Level : Claim::None;
    }
    const double floorTime = seen.begin - earlier->sighting.end - cycleSeconds;
    const bool goesOnLevel = std::abs(seen.firstHeight - earlier->sighting.lastHeight) < 0.06;
    if (floorTime <= longestDropout && goesOnLevel && (earlier->hasStopped || seen.firstHeight > roofHeight))
        return Claim::StillUnderIt;
    const double speed = trail.speed().value_or(0);
    const bool isTowed = floorTime * speed <= widestGap && floorTime <= speed / (2 * hardBraking);
    // Outliers just before a vehicle, or a quick one that lost a reading.
    const bool wasFaint = !target.isVehicle && earlier->sighting.duration() < 0.35 && floorTime < 0.35;
    return isTowed || wasFaint ? Claim::Continues : Claim::None;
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
        const Claim claim =
            isBehind ? claimFromBehind(target, row, station, isGlimpse) : claimFromAhead(target, station);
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
