#pragma once

#include <simwright/warehouse/Grid.h>

#include <array>
#include <cstdlib>
#include <span>
#include <vector>

namespace simwright::warehouse::one_shot {

// Plain indices: they subscript arrays in every inner loop.
using Vertex = std::uint32_t;
using Agent = std::uint32_t;
constexpr Vertex noVertex = 0xffffffff;
constexpr Agent noAgent = 0xffffffff;

/// A robot's problem. Without a goal it may end anywhere.
struct Trip {
    Vertex start = noVertex;
    Vertex goal = noVertex;
};

inline bool isHome(const Trip& trip, Vertex vertex)
{
    return trip.goal == vertex || trip.goal == noVertex;
}

/// A vertex for each step, from the start to the last move. The robot then stays.
using Path = std::vector<Vertex>;

/// The free cells and the moves between them. Cells that lie together have numbers that lie together.
class Graph {
public:
    struct Place {
        int row = 0;
        int column = 0;
    };

    Graph(const Grid& grid, std::span<const CellId> blocked);

    std::size_t size() const { return cells_.size(); }
    /// noVertex unless the cell is free.
    Vertex vertexAt(CellId cell) const
    {
        return indexOf(cell) < vertices_.size() ? vertices_[indexOf(cell)] : noVertex;
    }
    CellId cellOf(Vertex vertex) const { return cells_[vertex]; }
    const Place& placeOf(Vertex vertex) const { return places_[vertex]; }

    std::span<const Vertex> after(Vertex vertex) const { return after_[vertex].all(); }
    std::span<const Vertex> before(Vertex vertex) const { return before_[vertex].all(); }
    bool hasMove(Vertex from, Vertex to) const;

    int manhattan(Vertex a, Vertex b) const
    {
        return std::abs(places_[a].row - places_[b].row) + std::abs(places_[a].column - places_[b].column);
    }

private:
    struct Neighbours {
        std::array<Vertex, 4> vertices{};
        std::uint32_t count = 0;

        std::span<const Vertex> all() const { return {vertices.data(), count}; }
        void add(Vertex vertex) { vertices[count++] = vertex; }
    };

    std::vector<Vertex> vertices_;
    std::vector<CellId> cells_;
    std::vector<Place> places_;
    std::vector<Neighbours> after_;
    std::vector<Neighbours> before_;
};

/// The sum of the last arrival times of the robots that have a goal.
std::int64_t sumOfCosts(std::span<const Trip> trips, std::span<const Path> paths);

} // namespace simwright::warehouse::one_shot
