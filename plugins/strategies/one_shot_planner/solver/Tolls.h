#pragma once

#include "Graph.h"

namespace simwright::warehouse::one_shot {

/// Extra costs that steer the routes of a first plan, derived from the map and the goals. They forbid
/// nothing.
class Tolls {
public:
    static constexpr int highestGoalToll = 4;
    static constexpr int wrongWayToll = 1;
    static constexpr int highest = highestGoalToll + wrongWayToll;

    /// None at all.
    explicit Tolls(const Graph& graph) : tolls_(graph.size()) {}
    Tolls(const Graph& graph, std::span<const Trip> trips);

    /// For any move from a vertex.
    int forLeaving(Vertex vertex) const { return tolls_[vertex].forLeaving; }
    /// On top of that, for one move.
    int forWrongWay(Vertex from, Vertex to) const { return tolls_[from].wrongWay == to ? wrongWayToll : 0; }

private:
    struct Toll {
        int forLeaving = 0;
        Vertex wrongWay = noVertex;
    };

    void directAisles(const Graph& graph, int Graph::Place::*line, int Graph::Place::*along);

    std::vector<Toll> tolls_;
};

} // namespace simwright::warehouse::one_shot
