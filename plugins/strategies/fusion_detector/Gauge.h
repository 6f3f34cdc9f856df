#pragma once

#include "Tuning.h"

namespace simwright::cardeck::fusion {

/// A spell in which something hid the floor from one post.
struct Sighting {
    /// Its first and its latest reading.
    double begin = 0;
    double end = 0;
    /// The natural logarithm of the odds that it is no noise.
    double evidence = 0;
    /// The highest and the lowest height that are unlikely to be outliers. `top` is 0 until there is one.
    double top = 0;
    double low = endless;
    /// Of all its readings.
    double highest = 0;
    double lowest = endless;
    double firstHeight = 0;
    double lastHeight = 0;
    /// The longest time for which the height did not change.
    double longestStill = 0;

    double duration() const { return end - begin + cycleSeconds; }
    double height() const { return top > 0 ? top : highest; }
};

/// The share of outliers among the readings of all clear posts.
class NoiseLevel {
public:
    double share() const { return share_; }
    void addStrays(int count) { strays_ += count; }
    void endCycle(double clearPosts);

private:
    // It starts wary, with the weight of a few readings.
    double strays_ = 1;
    double readings_ = 20;
    double share_ = 0.05;
};

/// Turns one post's readings into sightings, and judges the post's health.
class Gauge {
public:
    enum class News {
        None,
        /// A sighting has become too strong for noise.
        Opened,
        /// The height changed in an open sighting.
        Moved,
        Closed,
        /// A sighting ended that noise could have made.
        Glimpsed,
        /// The post turned out noisy or dead, so its latest sighting is void.
        Failed,
    };

    Gauge(const Post& post, const Tuning& tuning);

    /// Whether `read` would change nothing. Most posts are idle most of the time.
    bool isIdleAt(double range) const { return isSettled_ && range == last_; }
    News read(double now, double range, NoiseLevel& noise);

    /// The open sighting goes on from an earlier one.
    void resume(const Sighting& earlier);
    /// A standing vehicle gives noise many chances to look like the floor, so more readings are asked for.
    void guard(bool isStanding) { isGuarded_ = isStanding; }
    /// A vehicle passed it since `since`, and left no sighting.
    void notePassedBy(double since);

    const Sighting& sighting() const { return sighting_; }
    Health health() const { return health_; }
    bool isOpen() const { return state_ == State::Open; }
    /// It is expected to see whatever passes.
    bool isTrusted() const { return health_ == Health::Sound && misses_ == 0; }
    /// It has seen something, so it was not stuck from the start.
    bool isProven() const { return coveredUntil_ != never; }
    bool isCalm() const;
    bool isPresenceOnly() const { return isPresenceOnly_; }
    double movedAt() const { return movedAt_; }
    /// The span of its latest firm sighting.
    double coveredFrom() const { return coveredFrom_; }
    double coveredUntil() const { return coveredUntil_; }

private:
    enum class State : std::uint8_t { Clear, Doubtful, Open };

    News readSilence(double now);
    News fail(Health health);
    void learnFloor(double range);
    bool followLevel(double now, double range);
    News readFloor(double now, NoiseLevel& noise);
    News readBody(double now, double height, const NoiseLevel& noise);
    News endDoubt(double now, NoiseLevel& noise);
    bool isNextInQueue(double height) const;
    void addStrays(double now, int count, NoiseLevel& noise);
    double outlierShare(double now, const NoiseLevel& noise) const;

    double last_ = notSent;
    bool isSettled_ = false;
    bool isPresenceOnly_;
    bool hasSeenFloor_ = false;
    bool isGuarded_ = false;
    State state_ = State::Clear;
    Health health_ = Health::Sound;
    const Tuning* tuning_;

    double drawnFloor_;
    double floor_;
    std::optional<double> silentSince_;
    double changedAt_ = never;
    int misses_ = 0;
    /// The recent share of readings that leapt from the one before.
    double jumpiness_ = 0;
    double strays_ = 0;
    double strayedAt_ = 0;

    double level_ = 0;
    double movedAt_ = never;
    int offLevel_ = 0;
    /// The number of like readings in a row.
    int run_ = 0;

    Sighting sighting_;
    double coveredFrom_ = never;
    double coveredUntil_ = never;
    int bodyReadings_ = 0;
    double floorReadings_ = 0;
};

} // namespace simwright::cardeck::fusion
