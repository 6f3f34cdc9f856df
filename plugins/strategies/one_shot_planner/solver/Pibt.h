#pragma once

#include "DistanceTable.h"

#include <simwright/Random.h>

namespace simwright::warehouse::one_shot {

/// A vertex for each robot.
using Configuration = std::vector<Vertex>;

/// Makes one step for all robots by priority inheritance with backtracking (Okumura et al.): a robot takes
/// its best free vertex, and whoever stands there must move next. Two that must pass in a corridor back out
/// of it together.
class Pibt {
public:
    Pibt(const Graph& graph, std::span<const Trip> trips, const Tolls& tolls,
         std::span<DistanceTable> distances, Random& random);

    /// `order` lists the robots by priority, and its first ones must go to `forced`. False if that fails.
    bool step(const Configuration& from, std::span<const Agent> order, std::span<const Vertex> forced,
              Configuration& to);

private:
    struct Choices {
        std::array<Vertex, 5> vertices{};
        std::size_t count = 0;
    };

    /// The ways on from a vertex, for a robot that came from another.
    struct Exits {
        int count = 0;
        Vertex last = noVertex;
    };

    bool force(Agent agent, Vertex vertex);
    bool move(Agent agent, Agent pusher);
    void reserve(Agent agent, Vertex vertex);
    bool wouldSwap(Agent agent, Vertex vertex) const;
    Choices rank(Agent agent, Agent pusher);
    int hindrance(Agent agent, Agent pusher, Vertex vertex);

    Agent partnerToPass(Agent agent, Vertex wanted);
    bool mustPass(Agent pusher, Agent pushed, Vertex behind, Vertex ahead);
    bool hasRoomToPass(Vertex behind, Vertex ahead) const;
    Exits exitsOf(Vertex vertex, Vertex cameFrom) const;

    const Graph& graph_;
    std::span<const Trip> trips_;
    const Tolls& tolls_;
    std::span<DistanceTable> distances_;
    Random& random_;
    std::span<const Vertex> from_;
    std::span<Vertex> to_;
    // By vertex, and clear between steps.
    std::vector<Agent> standing_;
    std::vector<Agent> arriving_;
};

} // namespace simwright::warehouse::one_shot
