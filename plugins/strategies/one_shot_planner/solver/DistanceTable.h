#pragma once

#include "Tolls.h"

#include <memory>

namespace simwright::warehouse::one_shot {

/// The cost from any vertex to one robot's goal. An A* search runs back from the goal towards the start, and
/// resumes only when a question needs it, so time and memory go to the region that the robot comes near.
class DistanceTable {
public:
    static constexpr int unreachable = 0xffff;

    /// A move costs 1 and its tolls, if there are any. They must outlive the table.
    DistanceTable(const Graph& graph, Trip trip, const Tolls* tolls = nullptr);

    /// 0 everywhere for a robot without a goal.
    int from(Vertex vertex)
    {
        const int known = stored(vertex);
        return isFinal(vertex, known) ? known : search(vertex);
    }

private:
    static constexpr std::size_t pageSize = 256;
    using Page = std::array<std::uint16_t, pageSize>;

    int stored(Vertex vertex) const
    {
        const Page* page = pages_[vertex / pageSize].get();
        return page ? (*page)[vertex % pageSize] : unreachable;
    }
    bool isFinal(Vertex vertex, int cost) const
    {
        return cost != unreachable && cost + graph_->manhattan(vertex, trip_.start) <= level_;
    }
    int search(Vertex vertex);
    void expandLevel();
    void offer(Vertex vertex, int cost);

    const Graph* graph_;
    Trip trip_;
    const Tolls* tolls_;
    std::vector<std::unique_ptr<Page>> pages_;
    /// Every vertex whose cost and estimate add up to less has been expanded.
    int level_ = 0;
    /// By that sum, which one move raises by at most 2 and a toll.
    std::array<std::vector<Vertex>, Tolls::highest + 3> open_;
    std::size_t openCount_ = 0;
};

} // namespace simwright::warehouse::one_shot
