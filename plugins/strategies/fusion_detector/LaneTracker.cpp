// The half of LaneTracker that judges its targets as time passes.
#include "LaneTracker.h"

#include "Findings.h"

#include <algorithm>
#include <utility>

namespace simwright::cardeck::fusion {
namespace {

/// Taken for a vehicle whose speed is unknown or lower, when asking how long it may give no sign.
constexpr double crawlSpeed = 1;
constexpr double usualSpeed = 5;
/// How long something that is not known to be a vehicle is remembered after its last sighting.
constexpr double doubtTime = 30;
constexpr double faintTime = 5;
/// A lane that has been emptying, and has then been silent this long, is empty.
constexpr double emptyAfter = 30;

} // namespace

LaneTracker::LaneTracker(const Site& site, std::optional<LaneId> lane, Row row, const Tuning& tuning)
    : site_(site), lane_(lane), row_(std::move(row)), tuning_(tuning)
{
}

void LaneTracker::update(double now, Phase phase, double transitTime)
{
    if (std::exchange(phase_, phase) != phase) {
        isEmptying_ = false;
        for (Target& target : targets_)
            target.isResting = false;
    }
    const bool parks = isParking();
    double limit = lane_ ? site_.lanes[*lane_].path.length() : endless;
    for (Target& target : targets_) {
        if (isEmptying_ && now - newsAt_ > emptyAfter && !target.trail.isCovering())
            target.isGone = true;
        if (!target.isResting) {
            target.trail.refresh();
            dropLeftBehind(now, target);
            judgeStanding(now, target);
            judgeKind(target);
            place(now, target, limit);
        }
        if (!target.isResting && !target.isGone && !target.trail.isCovering() && now - target.stirredAt > 1)
            judgeUnseen(now, target, transitTime);
        if (parks && target.isCounted())
            limit = target.front - target.trail.likelyLength() - site_.parkingGap;
    }
}

void LaneTracker::judgeUnseen(double now, Target& target, double transitTime)
{
    if (!lane_ || target.isHandedOver) {
        target.isGone = true;
    } else if (!target.isVehicle) {
        target.isGone = now - target.stirredAt > (target.trail.isProved() ? doubtTime : faintTime);
    } else if (const Station* barrier = row_.barrier(frontOf(target))) {
        target.isGone = hasVanished(now, target, *barrier);
    } else if (!isParking() && hasDrivenOff(now, target, transitTime)) {
        row_.notePassage(frontOf(target), endless, target.trail.front().sighting.begin);
        target.isGone = true;
        isEmptying_ = phase_ == Phase::Unloading && (isEmptying_ || now - newsAt_ < emptyAfter);
    }
}

bool LaneTracker::isParking() const
{
    return lane_ && site_.lanes[*lane_].use == LaneUse::Parking && phase_ == Phase::Loading;
}

/// A post that still sees something after the rear has left a later one is stuck, or sees the next vehicle.
void LaneTracker::dropLeftBehind(double now, Target& target) const
{
    std::vector<Contact>& contacts = target.trail.contacts();
    const auto firstOpen = std::ranges::find_if(contacts, &Contact::isOpen);
    const auto left = std::find_if(firstOpen, contacts.end(), [&](const Contact& contact) {
        return contact.state == Contact::State::Closed && !contact.isGlimpse &&
               now - contact.sighting.end > 1 && contact.along() > firstOpen->along() + Row::level;
    });
    if (left == contacts.end())
        return;
    const bool hasStayed = std::ranges::all_of(contacts, [&](const Contact& contact) {
        return &contact == &*left || contact.sighting.begin < left->sighting.begin;
    });
    if (left->wokeTrail && hasStayed && firstOpen->station->gauge->movedAt() < left->sighting.begin) {
        target.trail.remove(*left->station);
    } else {
        firstOpen->state = Contact::State::Cut;
        firstOpen->station->gauge->guard(false);
        firstOpen->station->gauge->notePassedBy(left->sighting.end);
    }
}

/// It stands once it has given no sign for longer than its roof or the way to the next post can explain.
void LaneTracker::judgeStanding(double now, Target& target) const
{
    Trail& trail = target.trail;
    const double toNext = row_.nextTrusted(frontOf(target)) - frontOf(target);
    const double silentWay = trail.isCovering() ? std::min(toNext, trail.longestFlat()) : toNext;
    const double speed = std::max(trail.speed().value_or(0), crawlSpeed);
    const double silence = now - target.stirredAt;
    target.isStanding = silence >= std::clamp(1.5 * silentWay / speed, tuning_.stopAfter,
                                              std::max(tuning_.stopAfter, doubtTime));
    for (Contact& contact : trail.contacts())
        contact.hasStopped = contact.hasStopped || (target.isStanding && contact.isOpen());
}

void LaneTracker::judgeKind(Target& target) const
{
    const Trail& trail = target.trail;
    if (target.isVehicle || !trail.isProved())
        return;
    const Station& station = *trail.front().station;
    const bool hasProfile = trail.isStepped() || trail.isTall();
    if (trail.speed())
        target.isVehicle = trail.outdoesAPerson() || (hasProfile && !trail.length());
    else if (station.gauge->isPresenceOnly())
        target.isVehicle = row_.isAlone(station) && !trail.isCovering();
    else if (row_.isAlone(station))
        target.isVehicle = hasProfile && (!trail.isCovering() || target.isStanding);
    else
        target.isVehicle = target.isStanding && trail.isCovering() && station.gauge->isCalm() &&
                           (trail.isStepped() || (hasProfile && !target.cameFromTheSide));
    // One level that never changes is a stuck sensor, and must not join with noise at the next.
    if (!target.isVehicle && target.isStanding && trail.isCovering() && !trail.isUneven() &&
        !station.gauge->isPresenceOnly())
        target.isGone = true;
}

void LaneTracker::place(double now, Target& target, double limit) const
{
    const Trail& trail = target.trail;
    const double known = frontOf(target) - tuning_.beamWidth / 2;
    double farthest = limit;
    if (trail.isCovering()) {
        const double rearmost = std::ranges::find_if(trail.contacts(), &Contact::isOpen)->along();
        farthest = std::min({farthest, row_.nextTrusted(frontOf(target)) - tuning_.beamWidth / 2,
                             rearmost + trail.likelyLength()});
    } else if (const Station* barrier = row_.barrier(frontOf(target))) {
        farthest = std::min(farthest, barrier->along - tuning_.beamWidth / 2);
    }
    farthest = std::max(farthest, known);
    const double speed = trail.isCovering() ? trail.speed().value_or(usualSpeed)
                                            : std::max(trail.speed().value_or(usualSpeed), crawlSpeed);
    const double reckoned = known + speed * (now - trail.front().sighting.begin);
    const bool hasHalted = target.isStanding && trail.isCovering() && farthest < limit;
    target.front = hasHalted ? (known + farthest) / 2 : std::min(reckoned, farthest);
    if (!trail.isCovering() && reckoned < farthest)
        target.isStanding = false;
    else if (!trail.isCovering() && farthest == limit && !row_.barrier(frontOf(target)))
        target.isStanding = true;
}

/// Whether it is too long for the stretch that no post sees.
bool LaneTracker::hasVanished(double now, const Target& target, const Station& barrier) const
{
    const auto& contacts = target.trail.contacts();
    const auto passed = std::find_if(contacts.rbegin(), contacts.rend(), [](const Contact& contact) {
        return contact.state == Contact::State::Closed;
    });
    if (passed == contacts.rend())
        return false;
    // It may have gone on so close behind another that the post saw no floor between them.
    const bool isScreened = barrier.gauge->coveredFrom() < target.trail.front().sighting.begin &&
                            barrier.gauge->coveredUntil() > passed->sighting.end;
    return !isScreened && now - target.stirredAt > 4 && target.isOverdue(barrier.along, now) &&
           target.trail.length() > barrier.along - passed->along() + 0.1;
}

bool LaneTracker::hasDrivenOff(double now, const Target& target, double transitTime) const
{
    const Trail& trail = target.trail;
    const double way = site_.lanes[*lane_].path.length() - frontOf(target);
    const double speed = std::max(trail.speed().value_or(usualSpeed), crawlSpeed);
    return now - target.stirredAt > way / speed + transitTime;
}

void LaneTracker::report(double now, Picture& picture, std::vector<Finding>& found)
{
    for (Target& target : targets_) {
        const Trail& trail = target.trail;
        if (!target.isResting && target.isVehicle) {
            addFindings(now, target, tuning_, found);
            for (const Contact& contact : trail.contacts()) {
                if (contact.state == Contact::State::Cut &&
                    contact.station->gauge->coveredFrom() <= contact.sighting.end)
                    picture.standing[contact.station->post] = false;
                if (!contact.isOpen())
                    continue;
                Gauge& gauge = *contact.station->gauge;
                gauge.guard(target.isStanding);
                picture.standing[contact.station->post] =
                    target.isStanding && gauge.isTrusted() && gauge.isCalm();
            }
            target.isResting = target.isStanding && target.number > 0 && now - target.stirredAt > doubtTime &&
                               (isParking() || trail.isCovering());
        }
        if (!target.isCounted())
            continue;
        const double length = trail.likelyLength();
        picture.tracks.push_back({target.number, *lane_, target.front - length / 2, length, trail.height(),
                                  target.isStanding ? 0 : trail.speed().value_or(0), target.isStanding});
    }
    std::erase_if(targets_, [](const Target& target) { return target.isGone; });
}

Target* LaneTracker::nextOut()
{
    const auto found = std::ranges::find_if(targets_, &Target::isCounted);
    return found != targets_.end() && !row_.barrier(frontOf(*found)) ? &*found : nullptr;
}

} // namespace simwright::cardeck::fusion
