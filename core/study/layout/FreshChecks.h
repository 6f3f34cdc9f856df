#pragma once

#include "core/study/layout/Ledger.h"

#include <deque>

namespace simwright::study::layout {

/// The least size to check after one has failed. A layout with one sensor more would mostly fail too, and
/// each check is another chance to pass by luck.
constexpr std::size_t fallbackSize(std::size_t failed)
{
    return failed + 1 + failed / 10;
}

/// Decides which layouts run on fresh seeds. The search picks what was lucky on its own seeds, so a layout
/// that fails gives way to a larger one: first among the uniform thinnings, which settles the baseline, and
/// then among all that are smaller than that.
class FreshChecks {
public:
    struct Check {
        Trial trial;
        VariantResult fresh;
        bool isPassed = false;
    };

    /// Both outlive it.
    FreshChecks(const Leaders& uniform, const Leaders& all) : uniform_(uniform), all_(all) {}

    /// Null when no check is left to make.
    const Trial* next() const;
    /// Of the layout that `next` gives.
    void learn(const VariantResult& fresh, bool isPassed);

    const std::deque<Check>& made() const { return made_; }
    /// Null for a layout that has not been checked.
    const Check* of(const Choice& choice) const;
    /// The smallest uniform thinning that met the goal and has failed no check. Null if there is none.
    const Trial* baseline() const { return uniform_.smallest(leastUniform_); }
    /// The same among all layouts. It is no larger than the baseline.
    const Trial* winner() const;

private:
    const Leaders& uniform_;
    const Leaders& all_;
    std::deque<Check> made_;
    std::size_t leastUniform_ = 0;
    std::size_t least_ = 0;
};

} // namespace simwright::study::layout
