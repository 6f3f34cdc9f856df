// The half of LaneTracker that takes in what the posts have seen.
#include "LaneTracker.h"

namespace simwright::cardeck::fusion {
namespace {

/// How far back a post's sightings are void once it is found noisy.
constexpr double voidTime = 8;

} // namespace

void LaneTracker::hear(double now, const Station& station, Gauge::News news)
{
    if (news == Gauge::News::Failed)
        return forgetPost(now, station);
    if (news != Gauge::News::Glimpsed)
        newsAt_ = now;
    if (news == Gauge::News::Opened || news == Gauge::News::Glimpsed)
        return takeSighting(now, station, news == Gauge::News::Glimpsed);
    for (Target& target : targets_) {
        Contact* contact = target.trail.contactAt(station);
        if (!contact || !contact->isOpen())
            continue;
        target.stir(now);
        if (news == Gauge::News::Closed) {
            contact->sighting = station.gauge->sighting();
            contact->state = Contact::State::Closed;
            target.trail.measure();
        }
    }
}

void LaneTracker::takeSighting(double now, const Station& station, bool isGlimpse)
{
    const Contact::State state = isGlimpse ? Contact::State::Closed : Contact::State::Open;
    Target* target = ownerOf(targets_, row_, station, isGlimpse);
    if (!target) {
        // What this post saw before has not reached the next one close by, so it was no vehicle driving on.
        for (Target& other : targets_) {
            other.isGone =
                other.isGone || (!isGlimpse && !other.isVehicle && other.trail.front().station == &station &&
                                 row_.nextTrusted(station.along) < station.along + 5);
        }
        target = &targets_.emplace_back(tuning_);
        target->cameFromTheSide = row_.trustedBetween(never, station.along) >= 2;
        target->trail.add({&station, station.gauge->sighting(), state, isGlimpse});
    } else if (Contact* earlier = target->trail.contactAt(station)) {
        if (isGlimpse && target->isVehicle)
            return;
        if (!earlier->isGlimpse || isGlimpse)
            station.gauge->resume(earlier->sighting);
        earlier->isGlimpse = earlier->isGlimpse && isGlimpse;
        earlier->sighting = station.gauge->sighting();
        earlier->state = state;
        target->trail.measure();
    } else {
        advanceFront(*target, station);
        target->trail.add({&station, station.gauge->sighting(), state, isGlimpse, false, target->isStanding});
    }
    target->stir(now);
    targets_.sort([](const Target& a, const Target& b) { return frontOf(a) > frontOf(b); });
}

void LaneTracker::advanceFront(Target& target, const Station& station)
{
    const Sighting& last = target.trail.front().sighting;
    const double speed = (station.along - frontOf(target)) / (station.gauge->sighting().begin - last.begin);
    // A two-wheeler can slip by a sound post.
    if ((target.isVehicle || target.trail.isStepped()) &&
        target.trail.length().value_or(speed * last.duration()) > 3)
        row_.notePassage(frontOf(target), station.along, last.begin);
    if (!target.isVehicle)
        return;
    for (Target& other : targets_) {
        // It was there first, and yet this one has come past the posts ahead of it.
        const Contact* same = target.trail.contactAt(*other.trail.front().station);
        if (same && same->sighting.begin > other.trail.front().sighting.end && !other.trail.isCovering() &&
            row_.trustedBetween(frontOf(other), station.along) >= 2)
            other.isGone = true;
    }
}

void LaneTracker::forgetPost(double now, const Station& station)
{
    for (Target& target : targets_) {
        Contact* contact = target.trail.contactAt(station);
        if (!contact)
            continue;
        target.isResting = false;
        if (contact->isOpen())
            contact->state = Contact::State::Cut;
        if (station.gauge->health() == Health::Noisy && now - contact->sighting.begin < voidTime)
            target.trail.remove(station);
    }
    std::erase_if(targets_, [](const Target& target) { return target.trail.contacts().empty(); });
}

} // namespace simwright::cardeck::fusion
