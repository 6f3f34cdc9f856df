#pragma once

#include "DistanceTable.h"
#include "Timetable.h"

namespace simwright::warehouse::one_shot {

/// Safe-interval path planning (Phillips and Likhachev, 2011): A* for one robot over the gaps in a timetable.
class IntervalSearch {
public:
    explicit IntervalSearch(const Graph& graph) : graph_(graph), firstGaps_(graph.size()) {}

    /// The path that settles on the goal soonest. Empty if none does by the step `latest`, or if `budget`
    /// runs out: each state expanded takes one from it.
    Path find(const Timetable& timetable, Trip trip, DistanceTable& distance, int latest,
              std::int64_t& budget);

private:
    /// Gap n of a vertex is the time before its stay n.
    struct State {
        Vertex vertex = noVertex;
        std::uint32_t gap = 0;
        int arrival = 0;
        std::uint32_t previous = 0;
    };

    struct Candidate {
        /// The estimated end in the high half, and the distance left in the low one.
        std::uint64_t rank = 0;
        std::uint32_t state = 0;

        bool operator<(const Candidate& other) const
        {
            return rank != other.rank ? rank > other.rank : state < other.state;
        }
    };

    struct FirstGap {
        std::uint64_t search = 0;
        std::size_t index = 0;
    };

    void expand(std::uint32_t index, DistanceTable& distance);
    void offer(const State& state, int distance);
    int& earliestArrival(Vertex vertex, std::uint32_t gap);
    Path pathTo(std::uint32_t index) const;

    const Graph& graph_;
    const Timetable* timetable_ = nullptr;
    int goalFreeFrom_ = 0;
    int latest_ = 0;
    std::uint64_t search_ = 0;
    /// Where each vertex that this search has met starts in `arrivals_`.
    std::vector<FirstGap> firstGaps_;
    std::vector<int> arrivals_;
    std::vector<State> states_;
    std::vector<Candidate> open_;
};

} // namespace simwright::warehouse::one_shot
