#pragma once

#include "core/study/Results.h"
#include "core/study/layout/Choice.h"

#include <unordered_map>

namespace simwright::study::layout {

struct Verdict {
    /// See Score::violation.
    double violation = std::numeric_limits<double>::infinity();
    /// More is better.
    double quality = -std::numeric_limits<double>::infinity();

    bool meetsGoal() const { return violation == 0; }
    bool beats(const Verdict& other) const
    {
        return violation != other.violation ? violation < other.violation : quality > other.quality;
    }
};

/// A layout and its runs.
struct Trial {
    Choice choice;
    Verdict verdict;
    VariantResult result;
};

/// The best layout of each size.
class Leaders {
public:
    void offer(const Trial& trial);

    /// By the number of candidates kept.
    const std::map<std::size_t, Trial>& bySize() const { return bySize_; }
    /// Of those that meet the goal with `least` candidates or more. Null if there is none.
    const Trial* smallest(std::size_t least = 0) const;

private:
    std::map<std::size_t, Trial> bySize_;
};

/// What the search has learnt, so that no layout runs twice.
class Ledger {
public:
    void add(const Trial& trial);

    bool knows(const Choice& choice) const { return verdicts_.contains(choice); }
    /// The worst for a layout that has not run.
    Verdict verdictOf(const Choice& choice) const;
    const Leaders& leaders() const { return leaders_; }

private:
    std::unordered_map<Choice, Verdict> verdicts_;
    Leaders leaders_;
};

} // namespace simwright::study::layout
