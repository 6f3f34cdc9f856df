#include "Trail.h"

#include <algorithm>
#include <ranges>

namespace simwright::cardeck::fusion {
namespace {

constexpr double runningSpeed = 3;
constexpr double tallestPerson = 2.15;
/// A bonnet or a front wheel is at most this share of a vehicle's height. Shoulders are more of a person's.
constexpr double bonnetShare = 0.72;
constexpr double lowestRoof = 0.7;
constexpr double highestRoof = 4.8;
constexpr double longestTwoWheeler = 3;
/// Each further post has about a dozen cycles in which noise would have fitted too.
constexpr double linkPenalty = 2.5;
/// Posts closer than this along the lane give no speed.
constexpr double leastBaseline = 1;
constexpr std::size_t closedKept = 9;
constexpr std::size_t settlingLengths = 7;

double lowerMedian(std::vector<double>& values)
{
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace

Contact* Trail::contactAt(const Station& station)
{
    const auto found = std::ranges::find(contacts_, &station, &Contact::station);
    return found == contacts_.end() ? nullptr : &*found;
}

bool Trail::isCovering() const
{
    return std::ranges::any_of(contacts_, &Contact::isOpen);
}

void Trail::add(const Contact& contact)
{
    contacts_.insert(std::ranges::upper_bound(contacts_, contact.along(), {}, &Contact::along), contact);
    measure();
}

bool Trail::remove(const Station& station)
{
    std::erase_if(contacts_, [&](const Contact& contact) { return contact.station == &station; });
    if (!contacts_.empty())
        measure();
    return !contacts_.empty();
}

void Trail::refresh()
{
    for (Contact& contact : contacts_) {
        if (contact.isOpen())
            contact.sighting = contact.station->gauge->sighting();
        const Sighting& seen = contact.sighting;
        isStepped_ = isStepped_ || seen.low <= bonnetShare * seen.top;
        isUneven_ = isUneven_ || seen.low < seen.top - 0.05;
    }
    if (contacts_.size() <= 2)
        height_ = std::max(contacts_.front().sighting.height(), front().sighting.height());
    while (contacts_.size() > closedKept + 1 && !contacts_.front().isOpen() &&
           !contacts_[closedKept].isOpen()) {
        pastEvidence_ += contacts_.front().sighting.evidence - linkPenalty;
        contacts_.erase(contacts_.begin());
    }
}

void Trail::measure()
{
    refresh();
    measureSpeed();
    measureLength();
    // The second highest, so that one post's outliers do not count.
    double highest = 0;
    double second = 0;
    for (const Contact& contact : contacts_) {
        second = std::max(second, std::min(highest, contact.sighting.height()));
        highest = std::max(highest, contact.sighting.height());
    }
    height_ = contacts_.size() > 2 ? second : highest;
}

void Trail::measureSpeed()
{
    speed_.reset();
    speedSpansAStop_ = false;
    bool hasWoken = false;
    for (const Contact& earlier : contacts_ | std::views::reverse) {
        const double distance = front().along() - earlier.along();
        const double time = std::max(front().sighting.begin - earlier.sighting.begin, cycleSeconds / 2);
        speedSpansAStop_ = hasWoken || (earlier.hasStopped && time > tuning_->stopAfter);
        hasWoken = hasWoken || earlier.wokeTrail;
        if (distance < leastBaseline)
            continue;
        speed_ = distance / time;
        isFast_ = isFast_ || distance / (time + 2 * cycleSeconds) > runningSpeed;
        // A longer time makes the readings' own steps matter less.
        if (time >= 1)
            return;
    }
}

/// As the rear leaves a post, the front is a length farther on.
void Trail::measureLength()
{
    if (!speed_ || isLengthSettled_)
        return;
    std::vector<double> lengths;
    for (const Contact& contact : contacts_) {
        const Sighting& seen = contact.sighting;
        const bool mayBeAPause = seen.longestStill > tuning_->stopAfter / 2 && !isTall() && !isStepped_ &&
                                 !contact.station->gauge->isPresenceOnly();
        const bool isGuessed = speedSpansAStop_ && seen.end >= front().sighting.begin;
        if (contact.state != Contact::State::Closed || contact.hasStopped || mayBeAPause || isGuessed)
            continue;
        const double length = reachAt(seen.end + cycleSeconds) - contact.along() - tuning_->beamWidth;
        lengths.push_back(std::min(length, 2 * tuning_->mostLength));
    }
    if (!lengths.empty())
        length_ = std::max(lowerMedian(lengths), 0.1);
    // Later on it may be in a queue, where posts see no floor behind it and its speed is unsteady.
    isLengthSettled_ = lengths.size() >= settlingLengths;
}

double Trail::reachAt(double time) const
{
    const Contact* later = nullptr;
    for (const Contact& contact : contacts_ | std::views::reverse) {
        const double since = time - contact.sighting.begin;
        if (since >= 0 && !later)
            return contact.along() + since * speed_.value_or(0);
        if (since >= 0)
            return std::lerp(contact.along(), later->along(),
                             since / (later->sighting.begin - contact.sighting.begin));
        later = &contact;
    }
    return contacts_.front().along();
}

double Trail::likelyLength() const
{
    return length_.value_or(height_ > 3.2 ? 14 : (height_ > tallestPerson ? 7 : 4.4));
}

double Trail::longestFlat() const
{
    const bool isBoxy = height_ > tallestPerson || front().station->gauge->isPresenceOnly();
    return std::min(isBoxy ? 14 : 4.5, length_.value_or(endless) + 1.5);
}

double Trail::meanSpeedAt(const Contact& contact) const
{
    // A short passage has too few readings to time, and a long one may outlast the last known speed.
    const double duration = contact.sighting.duration();
    if (speed_ && !speedSpansAStop_ && duration < 1.2)
        return (reachAt(contact.sighting.begin + duration) - contact.along()) / duration;
    return (likelyLength() + tuning_->beamWidth) / duration;
}

bool Trail::isProved() const
{
    double evidence = pastEvidence_ + linkPenalty;
    for (const Contact& contact : contacts_)
        evidence += contact.sighting.evidence - linkPenalty;
    return evidence >= tuning_->proof;
}

bool Trail::outdoesAPerson() const
{
    return isFast_ || length_ >= tuning_->leastLength;
}

bool Trail::isTall() const
{
    return height_ > tallestPerson && isUneven_;
}

bool Trail::hasVehicleShape() const
{
    const bool hasLowEnd = std::ranges::any_of(
        contacts_, [&](const Contact& contact) { return contact.sighting.lowest <= height_ - 0.25; });
    // A quick two-wheeler may show nothing but its rider.
    return !front().station->gauge->isPresenceOnly() && height_ >= lowestRoof && height_ <= highestRoof &&
           (hasLowEnd || height_ > tallestPerson || likelyLength() < longestTwoWheeler);
}

} // namespace simwright::cardeck::fusion
