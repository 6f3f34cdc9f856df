#pragma once

#include "Graph.h"

#include <simwright/Random.h>

namespace simwright::warehouse::one_shot {

enum class Outcome {
    Solved,
    /// One robot has no way to its goal even on an empty floor.
    GoalUnreachable,
    /// Every configuration that the robots can reach was tried.
    NoPlanExists,
    OutOfIterations,
    OutOfMemory,
};

struct FirstPlan {
    Outcome outcome = Outcome::Solved;
    /// By robot.
    std::vector<Path> paths;
    std::int64_t iterations = 0;
    /// For Outcome::GoalUnreachable.
    Agent stranded = noAgent;
};

/// LaCAM (Okumura, 2023): a depth-first search over the configurations of all robots. PIBT proposes one
/// successor in each iteration. Each return to a configuration forces other moves on it, until all have been
/// tried, so the search is complete. No two trips may share a start or a goal.
FirstPlan findFirstPlan(const Graph& graph, std::span<const Trip> trips, std::int64_t maxIterations,
                        Random& random);

} // namespace simwright::warehouse::one_shot
