#pragma once

#include "Graph.h"

#include <limits>

namespace simwright::warehouse::one_shot {

constexpr int endless = std::numeric_limits<int>::max() / 2;

/// A robot is on a vertex in all steps from `first` to `last`.
struct Stay {
    int first = 0;
    int last = 0;
    Agent agent = noAgent;
};

/// Who is on each vertex, and when. The paths in it must not collide.
class Timetable {
public:
    explicit Timetable(std::size_t vertexCount) : stays_(vertexCount) {}

    void add(Agent agent, const Path& path);
    void remove(const Path& path);

    /// In order of time.
    std::span<const Stay> staysAt(Vertex vertex) const { return stays_[vertex]; }
    /// Those that end at `step` or later.
    std::span<const Stay> staysFrom(Vertex vertex, int step) const;
    Agent agentAt(Vertex vertex, int step) const;

private:
    std::vector<std::vector<Stay>> stays_;
};

} // namespace simwright::warehouse::one_shot
