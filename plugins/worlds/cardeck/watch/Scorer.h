#pragma once

#include "Passages.h"

#include <functional>

namespace simwright::cardeck {

struct Score {
    int hits = 0;
    int misses = 0;
    int falseFindings = 0;
    /// Summed over the hits, in seconds.
    double latencySum = 0;

    // Each is empty where there is nothing to divide by.
    std::optional<double> precision() const { return ratio(hits, hits + falseFindings); }
    std::optional<double> recall() const { return ratio(hits, hits + misses); }
    std::optional<double> meanLatency() const { return ratio(latencySum, hits); }

private:
    static std::optional<double> ratio(double part, int whole)
    {
        return whole > 0 ? std::optional(part / whole) : std::nullopt;
    }
};

struct Mistake {
    enum class Kind { Miss, FalseFinding };

    Kind kind = Kind::Miss;
    Time time{};
    PostId post{};
    std::vector<Pattern> patterns;
    /// Of the vehicle that was there, if any.
    QString label;
};

/// Pairs one detector's findings with the true passages. Each passage takes one finding of each pattern.
class Scorer {
public:
    using Report = std::function<void(const Mistake&)>;

    /// `passages` outlives it, and may grow.
    Scorer(const Passages& passages, Report report);

    void add(const Finding& finding, Time now);
    /// Judges the passages that ended so long ago that no more findings are awaited.
    void settle(Time now);
    /// Judges the rest. What had only just happened at `now`, or lay beyond it, is no miss.
    void finish(Time now);

    const Score& score(Pattern pattern) const { return scores_.at(static_cast<std::size_t>(pattern)); }

private:
    struct Claims {
        /// When each pattern was reported.
        std::array<std::optional<Time>, patternCount> times;
        bool isJudged = false;
    };

    std::optional<std::size_t> passageOf(const Finding& finding) const;
    void judge(std::size_t index, Time now);

    const Passages& passages_;
    Report report_;
    std::vector<Claims> claims_;
    std::size_t settled_ = 0;
    std::array<Score, patternCount> scores_;
};

} // namespace simwright::cardeck
