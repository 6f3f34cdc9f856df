#include "Pibt.h"

#include <algorithm>
#include <utility>

namespace simwright::warehouse::one_shot {

Pibt::Pibt(const Graph& graph, std::span<const Trip> trips, const Tolls& tolls,
           std::span<DistanceTable> distances, Random& random)
    : graph_(graph),
      trips_(trips),
      tolls_(tolls),
      distances_(distances),
      random_(random),
      standing_(graph.size(), noAgent),
      arriving_(graph.size(), noAgent)
{
}

bool Pibt::step(const Configuration& from, std::span<const Agent> order, std::span<const Vertex> forced,
                Configuration& to)
{
    to.assign(from.size(), noVertex);
    from_ = from;
    to_ = to;
    for (Agent agent = 0; agent < from.size(); ++agent)
        standing_[from[agent]] = agent;

    bool isPossible = true;
    for (std::size_t i = 0; i < order.size() && isPossible; ++i) {
        const Agent agent = order[i];
        if (i < forced.size())
            isPossible = force(agent, forced[i]);
        else if (to[agent] != noVertex)
            continue;
        else if (isHome(trips_[agent], from[agent]) && arriving_[from[agent]] == noAgent)
            reserve(agent, from[agent]);
        else
            isPossible = move(agent, noAgent);
    }

    for (Agent agent = 0; agent < from.size(); ++agent) {
        standing_[from[agent]] = noAgent;
        if (to[agent] != noVertex)
            arriving_[to[agent]] = noAgent;
    }
    return isPossible;
}

bool Pibt::force(Agent agent, Vertex vertex)
{
    if (arriving_[vertex] != noAgent || wouldSwap(agent, vertex))
        return false;
    reserve(agent, vertex);
    return true;
}

void Pibt::reserve(Agent agent, Vertex vertex)
{
    arriving_[vertex] = agent;
    to_[agent] = vertex;
}

bool Pibt::wouldSwap(Agent agent, Vertex vertex) const
{
    const Agent other = standing_[vertex];
    return other != noAgent && other != agent && to_[other] == from_[agent];
}

bool Pibt::move(Agent agent, Agent pusher)
{
    const Vertex here = from_[agent];
    Choices choices = rank(agent, pusher);
    const std::span vertices(choices.vertices.data(), choices.count);
    const Agent partner = partnerToPass(agent, vertices.front());
    if (partner != noAgent)
        std::ranges::reverse(vertices);

    for (const Vertex vertex : vertices) {
        if (arriving_[vertex] != noAgent || wouldSwap(agent, vertex))
            continue;
        reserve(agent, vertex);
        const Agent other = standing_[vertex];
        if (other != noAgent && to_[other] == noVertex && !move(other, agent))
            continue;
        if (partner != noAgent && vertex == vertices.front() && to_[partner] == noVertex &&
            arriving_[here] == noAgent && graph_.hasMove(from_[partner], here))
            reserve(partner, here);
        return true;
    }
    reserve(agent, here);
    return false;
}

Pibt::Choices Pibt::rank(Agent agent, Agent pusher)
{
    const Vertex here = from_[agent];
    // All ways back are equally bad, so that a robot which must give way is free to choose a helpful one.
    const int wayBack = distances_[agent].from(here) + 1;
    // Now and then chance alone breaks the ties, which ends any dance that a few robots would keep up.
    std::uint64_t draws = random_.next();
    const bool isHeedless = (draws >> 48) % 16 == 0;
    Choices choices;
    std::array<std::uint32_t, 5> keys{};
    const auto add = [&](Vertex vertex) {
        const int distance = distances_[agent].from(vertex);
        if (distance == DistanceTable::unreachable)
            return;
        const int cost = std::min(distance + tolls_.forWrongWay(here, vertex), wayBack);
        const int tie = isHeedless || vertex == here ? 0 : hindrance(agent, pusher, vertex);
        const auto key = static_cast<std::uint32_t>(cost << 12 | tie << 8 | static_cast<int>(draws & 0xff));
        draws >>= 8;
        std::size_t place = choices.count++;
        for (; place > 0 && keys[place - 1] > key; --place) {
            keys[place] = keys[place - 1];
            choices.vertices[place] = choices.vertices[place - 1];
        }
        keys[place] = key;
        choices.vertices[place] = vertex;
    };
    add(here);
    for (const Vertex vertex : graph_.after(here))
        add(vertex);
    return choices;
}

/// Breaks ties, from 0 to 15: a robot leaves its pusher's way rather than being pushed along it, and it
/// disturbs few others.
int Pibt::hindrance(Agent agent, Agent pusher, Vertex vertex)
{
    const Vertex here = from_[agent];
    const auto wants = [&](Agent other, Vertex from, Vertex to) {
        return distances_[other].from(to) < distances_[other].from(from);
    };
    const int toPusher = pusher != noAgent && wants(pusher, here, vertex) ? 4 : 0;
    const Agent other = standing_[vertex];
    if (other == noAgent)
        return toPusher;
    if (vertex == trips_[other].goal)
        return toPusher + 2;
    if (to_[other] != noVertex)
        return toPusher;
    return toPusher + (wants(other, vertex, here) ? 2 : 1);
}

/// The robot that this one should lead back to a junction, so that the two can change places.
Agent Pibt::partnerToPass(Agent agent, Vertex wanted)
{
    const Vertex here = from_[agent];
    if (wanted == here)
        return noAgent;
    const Agent ahead = standing_[wanted];
    if (ahead != noAgent && to_[ahead] == noVertex && mustPass(agent, ahead, here, wanted))
        return hasRoomToPass(wanted, here) ? ahead : noAgent;
    // A neighbour that would follow it into a corridor and then have to pass it should go in first.
    for (const Vertex beside : graph_.before(here)) {
        const Agent follower = standing_[beside];
        if (follower != noAgent && beside != wanted && mustPass(follower, agent, here, wanted))
            return hasRoomToPass(wanted, here) ? follower : noAgent;
    }
    return noAgent;
}

/// Whether pushing ends in a corridor, with the pushed robot still wanting to get back past the pusher.
bool Pibt::mustPass(Agent pusher, Agent pushed, Vertex behind, Vertex ahead)
{
    DistanceTable& pusherDistance = distances_[pusher];
    const auto pushesOn = [&] { return pusherDistance.from(ahead) < pusherDistance.from(behind); };
    while (pushesOn()) {
        const Exits exits = exitsOf(ahead, behind);
        if (exits.count >= 2)
            return false;
        if (exits.count == 0)
            break;
        behind = std::exchange(ahead, exits.last);
    }
    // One without a goal minds nothing, but cannot be pushed through a dead end.
    if (trips_[pushed].goal == noVertex)
        return pushesOn();
    return (behind == trips_[pusher].goal || pushesOn()) &&
           distances_[pushed].from(behind) < distances_[pushed].from(ahead);
}

bool Pibt::hasRoomToPass(Vertex behind, Vertex ahead) const
{
    // One-way lanes can lead into a loop that never comes back, hence the count.
    const Vertex origin = behind;
    for (std::size_t walked = 0; ahead != origin && walked < graph_.size(); ++walked) {
        const Exits exits = exitsOf(ahead, behind);
        if (exits.count != 1)
            return exits.count >= 2;
        behind = std::exchange(ahead, exits.last);
    }
    return false;
}

Pibt::Exits Pibt::exitsOf(Vertex vertex, Vertex cameFrom) const
{
    Exits exits;
    for (const Vertex next : graph_.after(vertex)) {
        const Agent other = standing_[next];
        const bool isFullNiche =
            other != noAgent && trips_[other].goal == next && graph_.after(next).size() == 1;
        if (next != cameFrom && !isFullNiche)
            exits = {exits.count + 1, next};
    }
    return exits;
}

} // namespace simwright::warehouse::one_shot
