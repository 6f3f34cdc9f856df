#include "IntervalSearch.h"

#include <algorithm>

namespace simwright::warehouse::one_shot {

Path IntervalSearch::find(const Timetable& timetable, Trip trip, DistanceTable& distance, int latest,
                          std::int64_t& budget)
{
    const std::span<const Stay> atGoal = timetable.staysAt(trip.goal);
    timetable_ = &timetable;
    goalFreeFrom_ = atGoal.empty() ? 0 : atGoal.back().last + 1;
    latest_ = std::min(latest, endless - 1);
    if (goalFreeFrom_ > latest_)
        return {};
    ++search_;
    arrivals_.clear();
    states_.clear();
    open_.clear();
    offer({.vertex = trip.start}, distance.from(trip.start));
    while (!open_.empty() && budget > 0) {
        std::pop_heap(open_.begin(), open_.end());
        const std::uint32_t index = open_.back().state;
        open_.pop_back();
        const State& state = states_[index];
        if (state.arrival > earliestArrival(state.vertex, state.gap))
            continue;
        if (state.vertex == trip.goal && state.gap == atGoal.size())
            return pathTo(index);
        --budget;
        expand(index, distance);
    }
    return {};
}

void IntervalSearch::expand(std::uint32_t index, DistanceTable& distance)
{
    const State state = states_[index];
    const std::span<const Stay> here = timetable_->staysAt(state.vertex);
    // The robot must be gone when this one comes.
    const Stay successor = state.gap < here.size() ? here[state.gap] : Stay{.first = endless};
    for (const Vertex next : graph_.after(state.vertex)) {
        const int left = distance.from(next);
        const int lastArrival = std::min(successor.first, latest_ - left);
        if (left == DistanceTable::unreachable || state.arrival >= lastArrival)
            continue;
        const std::span<const Stay> there = timetable_->staysAt(next);
        auto gap = static_cast<std::uint32_t>(
            std::ranges::upper_bound(there, state.arrival + 1, {}, &Stay::first) - there.begin());
        for (; gap <= there.size(); ++gap) {
            const int opens = gap == 0 ? 0 : there[gap - 1].last + 1;
            const int arrival = std::max(state.arrival + 1, opens);
            if (arrival > lastArrival)
                break;
            const bool isShut = gap < there.size() && there[gap].first <= arrival;
            const bool isSwap = opens == successor.first && there[gap - 1].agent == successor.agent;
            if (!isShut && !isSwap)
                offer({next, gap, arrival, index}, left);
        }
    }
}

void IntervalSearch::offer(const State& state, int distance)
{
    int& earliest = earliestArrival(state.vertex, state.gap);
    if (state.arrival >= earliest)
        return;
    earliest = state.arrival;
    const auto end = static_cast<std::uint64_t>(std::max(state.arrival + distance, goalFreeFrom_));
    open_.push_back(
        {end << 32 | static_cast<std::uint32_t>(distance), static_cast<std::uint32_t>(states_.size())});
    std::push_heap(open_.begin(), open_.end());
    states_.push_back(state);
}

int& IntervalSearch::earliestArrival(Vertex vertex, std::uint32_t gap)
{
    FirstGap& first = firstGaps_[vertex];
    if (first.search != search_) {
        first = {search_, arrivals_.size()};
        arrivals_.resize(arrivals_.size() + timetable_->staysAt(vertex).size() + 1, endless);
    }
    return arrivals_[first.index + gap];
}

Path IntervalSearch::pathTo(std::uint32_t index) const
{
    Path path(static_cast<std::size_t>(states_[index].arrival) + 1);
    for (int step = states_[index].arrival; step >= 0; --step) {
        if (step < states_[index].arrival)
            index = states_[index].previous;
        path[static_cast<std::size_t>(step)] = states_[index].vertex;
    }
    return path;
}

} // namespace simwright::warehouse::one_shot
