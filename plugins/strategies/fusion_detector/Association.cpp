#include "Association.h"

#include <algorithm>

namespace simwright::cardeck::fusion {
namespace {

constexpr int mostSkipped = 3;
constexpr double topSpeed = 15;
/// Edges are late by up to a cycle, and early by one after an outlier.
constexpr double timingSlack = 2.5 * cycleSeconds;
/// A break this short is noise, and one this narrow is the gap before a trailer.
constexpr double longestDropout = 4.5 * cycleSeconds;
constexpr double widestGap = 1.2;
constexpr double longestGap = 3;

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
    const auto isOpenBehind = [&](const Contact& contact) {
        return contact.isOpen() && contact.along() <= station.along + Row::level &&
               contact.station->gauge->isTrusted();
    };
    if (!earlier) {
        // Another row's post, or one whose sighting took longer to become firm.
        const double late = trail.reachAt(seen.begin) - station.along;
        const bool isNear = station.along >= trail.contacts().front().along() - 4 &&
                            seen.begin >= trail.contacts().front().sighting.begin - 1;
        const bool isFresh = trail.isCovering() || seen.begin <= trail.front().sighting.end + timingSlack;
        return isNear && isFresh && late < 2 ? Claim::Level : Claim::None;
    }
    const double gap = seen.begin - earlier->sighting.end;
    if (gap <= longestDropout + (earlier->hasStopped ? 1 : 0))
        return std::ranges::any_of(trail.contacts(), isOpenBehind) ? Claim::StillUnderIt : Claim::Continues;
    return gap <= longestGap && trail.speed() && gap * *trail.speed() <= widestGap ? Claim::Continues
                                                                                   : Claim::None;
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
