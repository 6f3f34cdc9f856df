#include "DistanceTable.h"

#include <stdexcept>

namespace simwright::warehouse::one_shot {

DistanceTable::DistanceTable(const Graph& graph, Trip trip, const Tolls* tolls)
    : graph_(&graph), trip_(trip), tolls_(tolls), pages_(graph.size() / pageSize + 1)
{
    if (trip.goal != noVertex) {
        level_ = graph.manhattan(trip.goal, trip.start);
        offer(trip.goal, 0);
    }
}

int DistanceTable::search(Vertex vertex)
{
    if (trip_.goal == noVertex)
        return 0;
    while (openCount_ > 0 && !isFinal(vertex, stored(vertex)))
        expandLevel();
    return stored(vertex);
}

void DistanceTable::expandLevel()
{
    std::vector<Vertex>& bucket = open_[static_cast<std::size_t>(level_) % open_.size()];
    // The bucket grows on the way.
    for (std::size_t i = 0; i < bucket.size(); ++i) {
        const Vertex vertex = bucket[i];
        const int cost = stored(vertex);
        if (cost + graph_->manhattan(vertex, trip_.start) != level_)
            continue;
        if (cost + 1 + Tolls::highest >= unreachable)
            throw std::runtime_error(
                "the map has routes of more than 65,000 cells, which is too long to plan");
        for (const Vertex previous : graph_->before(vertex)) {
            const int toll =
                tolls_ ? tolls_->forLeaving(previous) + tolls_->forWrongWay(previous, vertex) : 0;
            const int offered = cost + 1 + toll;
            if (offered < stored(previous))
                offer(previous, offered);
        }
    }
    openCount_ -= bucket.size();
    bucket = std::vector<Vertex>();
    ++level_;
}

inline void DistanceTable::offer(Vertex vertex, int cost)
{
    std::unique_ptr<Page>& page = pages_[vertex / pageSize];
    if (!page) {
        page = std::make_unique_for_overwrite<Page>();
        page->fill(unreachable);
    }
    (*page)[vertex % pageSize] = static_cast<std::uint16_t>(cost);
    const auto level = static_cast<std::size_t>(cost + graph_->manhattan(vertex, trip_.start));
    open_[level % open_.size()].push_back(vertex);
    ++openCount_;
}

} // namespace simwright::warehouse::one_shot
