#pragma once

#include "Rules.h"

namespace simwright::cardeck {

/// One line of the plan.
struct Step {
    VehicleId vehicle{};
    std::size_t run = 0;
    double heelDeg = 0;
    /// How far it drives before it is in its lane, at most.
    double distance = 0;
    /// How far along its lane its back will be.
    double rowEnd = 0;
    /// The step of the vehicle before it in its loading lane.
    std::optional<std::size_t> ahead;
};

/// Vehicles that go to one lane with no change of signals between them.
struct Run {
    LaneId lane{};
    /// The decks on which it needs the choices of lane and the ramps to itself.
    std::vector<DeckId> decks;
    std::vector<std::size_t> steps;
    /// The runs that must be over before it starts.
    std::vector<std::size_t> after;
    /// When a vehicle that no light holds back arrives for the next run.
    std::optional<Time> nextArrival;
};

/// The plan, cut into runs. Runs that share no deck can go on at the same time.
struct Schedule {
    std::vector<Step> steps;
    std::vector<Run> runs;
    List<VehicleId, std::optional<std::size_t>> stepOf;
};

/// Throws std::invalid_argument for a plan that no signals can carry out.
Schedule scheduleOf(const Voyage& voyage, const Rules& rules);

} // namespace simwright::cardeck
