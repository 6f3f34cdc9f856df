#pragma once

#include <simwright/racing/Driver.h>

namespace simwright::racing {

/// The group "fitness".
Property fitnessProperty();

/// One car's results, added up over races.
class Tally {
public:
    /// `lapsDue` is 0 for a race that is limited in ticks.
    void add(const Result& result, int lapsDue);
    bool isEmpty() const { return races_ == 0; }

    /// The names of `figures`, which are also those of the metrics, the columns and the fitness weights.
    static QStringList names();
    /// NaN for a lap time when there is no lap.
    std::vector<double> figures() const;

private:
    int races_ = 0;
    int unfinished_ = 0;
    int wins_ = 0;
    double positions_ = 0;
    double laps_ = 0;
    double lapsShort_ = 0;
    double lapsTime_ = 0;
    double bestLap_ = notSent;
    /// Of all but the top speed, which is the highest.
    Result sum_;
};

/// The weighted sum of a tally's figures. Higher is better.
class Fitness {
public:
    explicit Fitness(const Settings& weights);
    double of(const Tally& tally) const;

private:
    std::vector<double> weights_;
};

} // namespace simwright::racing
