#include "Gauge.h"

#include <algorithm>
#include <utility>

namespace simwright::cardeck::fusion {
namespace {

/// Outliers are taken to be uniform up to this, which is also the most that six bits can say.
constexpr double outlierSpan = 6.5;
constexpr double leastOutlierShare = 0.002;
/// Below this share, a single reading is believed.
constexpr double negligibleShare = 0.005;
constexpr double pooledReadings = 2000;
constexpr double strayMemory = 10;
/// Stands in for "no return", so that it can be compared.
constexpr double farAway = 1000;
/// What a presence sensor's vehicles are taken to be.
constexpr double nominalHeight = 1.5;

/// Readings this close are one level: neighbouring codes.
constexpr double levelTolerance = 0.12;
/// A vehicle's outline mostly changes by less than this from one reading to the next.
constexpr double smoothStep = 0.35;
constexpr double smoothShare = 0.7;
/// Air at -30 °C reads 10% long.
constexpr double mostStretch = 1.12;
constexpr double floorMargin = 0.25;

constexpr double slowPassage = 1.4;
constexpr double bumperHeight = 0.85;

constexpr double firmEvidence = 13;
constexpr double glimpseEvidence = 5;

constexpr double jumpMemory = 48;
constexpr double noisyJumpiness = 0.6;
constexpr double calmJumpiness = 0.4;
constexpr int missesOfStuck = 3;

} // namespace

void NoiseLevel::endCycle(double clearPosts)
{
    readings_ += clearPosts;
    share_ = std::min(strays_ / readings_, 1.0);
    if (readings_ > pooledReadings) {
        strays_ *= pooledReadings / readings_;
        readings_ = pooledReadings;
    }
}

Gauge::Gauge(const Post& post, const Tuning& tuning)
    : isPresenceOnly_(post.isPresenceOnly), tuning_(&tuning), drawnFloor_(post.height), floor_(post.height)
{
}

Gauge::News Gauge::read(double now, double range, NoiseLevel& noise)
{
    isSettled_ = false;
    if (isNotSent(range))
        return readSilence(now);
    silentSince_.reset();
    const double previous = std::min(std::exchange(last_, range), farAway);
    range = std::min(range, farAway);
    if (range != previous && !isNotSent(previous)) {
        changedAt_ = now;
        misses_ = 0;
    }
    const double step = std::abs(range - previous);
    jumpiness_ += ((step > smoothStep ? 1 : 0) - jumpiness_) / jumpMemory;
    run_ = step <= levelTolerance ? std::min(run_ + 1, 100) : 1;

    if (jumpiness_ > (health_ == Health::Noisy ? calmJumpiness : noisyJumpiness))
        return fail(Health::Noisy);
    health_ = misses_ >= missesOfStuck ? Health::Stuck : Health::Sound;
    learnFloor(range);

    News news = News::None;
    if (range > (hasSeenFloor_ ? floor_ : floor_ * mostStretch) + floorMargin) {
        // An outlier, or a windscreen's slant echo: it says nothing of what is there.
        if (state_ != State::Open)
            addStrays(now, 1, noise);
        if (state_ == State::Doubtful && now - sighting_.end > 1)
            news = endDoubt(now, noise);
        return news;
    }
    const bool hasMoved = followLevel(now, range);
    if (range > std::min(floor_, drawnFloor_) - tuning_->leastHeight)
        news = readFloor(now, noise);
    else
        news = readBody(now, isPresenceOnly_ ? nominalHeight : drawnFloor_ - range, noise);
    isSettled_ = state_ == State::Clear && hasSeenFloor_ && jumpiness_ < 0.05 && offLevel_ == 0;
    return news == News::None && hasMoved && isOpen() ? News::Moved : news;
}

Gauge::News Gauge::readSilence(double now)
{
    silentSince_ = silentSince_.value_or(now);
    return now - *silentSince_ >= tuning_->deadAfter ? fail(Health::Dead) : News::None;
}

Gauge::News Gauge::fail(Health health)
{
    state_ = State::Clear;
    return std::exchange(health_, health) == health ? News::None : News::Failed;
}

/// The drawings are a little off, and so is the speed of sound. The floor may even be out of range.
void Gauge::learnFloor(double range)
{
    const bool isPlausible = range > std::min(drawnFloor_, outlierSpan) - tuning_->leastHeight &&
                             (!hasSeenFloor_ || range <= drawnFloor_ * mostStretch + floorMargin);
    if (run_ >= 8 && isPlausible && (!isOpen() || range < floor_ + floorMargin)) {
        floor_ = range;
        hasSeenFloor_ = true;
    }
}

/// A few outliers in a row do not move the level: it takes three like readings, or six unlike ones.
bool Gauge::followLevel(double now, double range)
{
    offLevel_ = std::abs(range - level_) <= levelTolerance ? 0 : offLevel_ + 1;
    if (offLevel_ < (run_ >= 3 ? 3 : 6))
        return false;
    level_ = range;
    offLevel_ = 0;
    movedAt_ = now;
    return true;
}

Gauge::News Gauge::readFloor(double now, NoiseLevel& noise)
{
    if (state_ == State::Clear)
        return News::None;
    ++floorReadings_;
    if (state_ == State::Doubtful)
        return floorReadings_ >= std::min(bodyReadings_, 2) ? endDoubt(now, noise) : News::None;
    if (floorReadings_ < (outlierShare(now, noise) < negligibleShare ? 1 : 2) + (isGuarded_ ? 2 : 0))
        return News::None;
    state_ = State::Clear;
    return News::Closed;
}

Gauge::News Gauge::endDoubt(double now, NoiseLevel& noise)
{
    state_ = State::Clear;
    addStrays(now, bodyReadings_, noise);
    return sighting_.evidence >= glimpseEvidence ? News::Glimpsed : News::None;
}

Gauge::News Gauge::readBody(double now, double height, const NoiseLevel& noise)
{
    const bool isFirst = state_ == State::Clear;
    if (isFirst) {
        state_ = State::Doubtful;
        sighting_ = {.begin = now, .firstHeight = height};
        bodyReadings_ = 0;
        floorReadings_ = 0;
        isGuarded_ = false;
        movedAt_ = now;
    }
    const bool isSmooth = !isFirst && std::abs(height - sighting_.lastHeight) <= smoothStep;
    if (isOpen() && floorReadings_ >= 1 && isNextInQueue(height)) {
        state_ = State::Clear;
        return News::Closed;
    }
    if (isOpen() && !isSmooth && floorReadings_ >= 1) {
        // Probably an outlier behind the vehicle, which must not hold the sighting open.
        floorReadings_ -= 0.5;
        return News::None;
    }
    const bool followsFloor = std::exchange(floorReadings_, 0) > 0;
    const bool isWeighed = sighting_.evidence < 2 * tuning_->proof;
    const double share = isWeighed || !isSmooth ? outlierShare(now, noise) : 1;
    if (isWeighed) {
        // How much likelier this reading is from a vehicle than from noise over a clear floor.
        const double band = std::clamp(drawnFloor_ - tuning_->leastHeight, 2 * smoothStep, outlierSpan);
        const double density =
            isFirst ? 1 / band : (isSmooth ? smoothShare / (2 * smoothStep) : (1 - smoothShare) / band);
        sighting_.evidence += std::log(density * outlierSpan / share * (followsFloor ? share : 1));
    }

    const bool isBelieved = share < negligibleShare;
    if (isBelieved || isSmooth) {
        sighting_.top = std::max(sighting_.top, isBelieved ? height : std::min(height, sighting_.lastHeight));
        sighting_.low = std::min(sighting_.low, isBelieved ? height : std::max(height, sighting_.lastHeight));
    }
    sighting_.highest = std::max(sighting_.highest, height);
    sighting_.lowest = std::min(sighting_.lowest, height);
    sighting_.longestStill = std::max(sighting_.longestStill, now - movedAt_);
    sighting_.end = now;
    sighting_.lastHeight = height;
    bodyReadings_ = std::min(bodyReadings_ + 1, 100);
    // A post that has shown one value from the start may well be stuck.
    if (!isOpen() && (sighting_.evidence < firmEvidence || changedAt_ == never))
        return News::None;
    coveredFrom_ = sighting_.begin;
    coveredUntil_ = now;
    return std::exchange(state_, State::Open) == State::Open ? News::None : News::Opened;
}

/// In a slow queue, the floor shows for a single reading. An outlier would leave the outline as it was.
bool Gauge::isNextInQueue(double height) const
{
    const double step = height - sighting_.lastHeight;
    return !isGuarded_ && sighting_.duration() > slowPassage &&
           (std::abs(step) > smoothStep || (height < bumperHeight && step < -0.05));
}

void Gauge::addStrays(double now, int count, NoiseLevel& noise)
{
    strays_ = strays_ / (1 + (now - std::exchange(strayedAt_, now)) / strayMemory) + count;
    if (isCalm())
        noise.addStrays(count);
}

double Gauge::outlierShare(double now, const NoiseLevel& noise) const
{
    const double own = (strays_ / (1 + (now - strayedAt_) / strayMemory) - 1) * cycleSeconds / strayMemory;
    return std::clamp(std::max({noise.share(), own, 4 * (jumpiness_ - calmJumpiness)}), leastOutlierShare,
                      1.0);
}

bool Gauge::isCalm() const
{
    return jumpiness_ < calmJumpiness;
}

void Gauge::resume(const Sighting& earlier)
{
    sighting_.begin = earlier.begin;
    sighting_.firstHeight = earlier.firstHeight;
    sighting_.evidence += earlier.evidence;
    sighting_.top = std::max(sighting_.top, earlier.top);
    sighting_.low = std::min(sighting_.low, earlier.low);
    sighting_.highest = std::max(sighting_.highest, earlier.highest);
    sighting_.lowest = std::min(sighting_.lowest, earlier.lowest);
    sighting_.longestStill = std::max(sighting_.longestStill, earlier.longestStill);
}

void Gauge::notePassedBy(double since)
{
    if (changedAt_ >= since)
        return;
    misses_ = std::min(misses_ + 1, missesOfStuck);
    isSettled_ = false;
}

} // namespace simwright::cardeck::fusion
