#pragma once

#include "core/study/layout/Ledger.h"
#include "core/study/layout/Rounds.h"

#include <simwright/Random.h>

// The ways to propose layouts. What they are given outlives them.
namespace simwright::study::layout {

/// All candidates, and then every 2nd, 3rd and so on in each row, until that keeps missing the goal. The same
/// again in every 2nd row, every 3rd and so on.
Rounds thinUniformly(const Field& field, const Ledger& ledger);

/// Each subset of fewer than 64 candidates.
Rounds tryEverySubset(const Field& field);

/// Drops the groups of sensors that cost the least quality, first large ones and at last single sensors.
Rounds dropGroups(const Field& field, const Ledger& ledger, Random& random);

/// Drops a sensor from the smallest layout, and exchanges others until the goal is met again.
Rounds exchangeSensors(const Field& field, const Ledger& ledger, Random& random);

/// Fills the gaps among the sizes above the smallest layout, so that a failed check costs few sensors.
Rounds addFallbacks(const Ledger& ledger);

} // namespace simwright::study::layout
