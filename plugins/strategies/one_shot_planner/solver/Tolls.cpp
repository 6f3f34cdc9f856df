#include "Tolls.h"

#include <map>

namespace simwright::warehouse::one_shot {

Tolls::Tolls(const Graph& graph, std::span<const Trip> trips) : tolls_(graph.size())
{
    // Pushing a robot off its goal costs all the time that it had stood there, so routes avoid goals. The
    // more crowded the floor, the less so: else all would queue in the few gaps.
    const double crowding = static_cast<double>(trips.size()) / static_cast<double>(graph.size());
    const int goalToll = crowding < 0.1 ? highestGoalToll : crowding < 1.0 / 3 ? 1 : 0;
    for (const Trip& trip : trips) {
        if (trip.goal != noVertex)
            tolls_[trip.goal].forLeaving = goalToll;
    }

    directAisles(graph, &Graph::Place::row, &Graph::Place::column);
    directAisles(graph, &Graph::Place::column, &Graph::Place::row);
}

/// Robots cannot pass in an aisle one cell wide, so parallel ones alternate in direction. A door, which is
/// one cell long, has none.
void Tolls::directAisles(const Graph& graph, int Graph::Place::*line, int Graph::Place::*along)
{
    const auto isNarrow = [&](Vertex vertex) {
        const std::span<const Vertex> exits = graph.after(vertex);
        return exits.size() == 2 && graph.placeOf(exits[0]).*line == graph.placeOf(exits[1]).*line;
    };
    std::map<int, std::vector<Vertex>> aisles;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (isNarrow(vertex) && (isNarrow(graph.after(vertex)[0]) || isNarrow(graph.after(vertex)[1])))
            aisles[graph.placeOf(vertex).*line].push_back(vertex);
    }
    bool runsUp = false;
    for (const auto& [position, vertices] : aisles) {
        runsUp = !runsUp;
        for (const Vertex vertex : vertices) {
            const std::span<const Vertex> exits = graph.after(vertex);
            const bool isFirstUp = graph.placeOf(exits[0]).*along > graph.placeOf(exits[1]).*along;
            tolls_[vertex].wrongWay = exits[isFirstUp == runsUp ? 1 : 0];
        }
    }
}

} // namespace simwright::warehouse::one_shot
