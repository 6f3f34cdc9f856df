#pragma once

#include "core/study/Search.h"
#include "core/study/layout/Candidates.h"
#include "core/study/layout/FreshChecks.h"
#include "core/study/layout/LayoutGoal.h"

namespace simwright::study::layout {

/// All that a search has found so far. `all` holds at least the full layout.
struct Findings {
    const Candidates& candidates;
    const LayoutGoal& goal;
    const Leaders& uniform;
    const Leaders& all;
    const FreshChecks& checks;
};

/// The front has, by rising size, each layout that is better than all smaller ones, and also the baseline,
/// the full layout and those that were checked.
Conclusion tradeOffOf(const Findings& findings);

} // namespace simwright::study::layout
