#include "Lacam.h"

#include "Pibt.h"

#include <QHashFunctions>

#include <algorithm>

#include <numeric>
#include <unordered_map>

namespace simwright::warehouse::one_shot {
namespace {

constexpr std::size_t mostSearchBytes = std::size_t{2} << 30;

/// Forces a vertex on the next robot in a node's order, on top of what its parent forces.
struct Constraint {
    std::uint32_t parent = 0;
    Vertex vertex = noVertex;
};

struct Node {
    const Configuration* configuration = nullptr;
    const Node* parent = nullptr;
    /// The longer a robot has been off its goal, the earlier it comes.
    std::vector<Agent> order;
    /// A tree in breadth-first order, whose root forces nothing.
    std::vector<Constraint> constraints{1};
    std::uint32_t tried = 0;
};

struct ConfigurationHash {
    std::size_t operator()(const Configuration& configuration) const
    {
        return qHashBits(configuration.data(), configuration.size() * sizeof(Vertex));
    }
};

class Search {
public:
    Search(const Graph& graph, std::span<const Trip> trips, Tolls tolls, Random& random)
        : graph_(graph), trips_(trips), random_(random), tolls_(std::move(tolls))
    {
        distances_.reserve(trips.size());
        for (const Trip& trip : trips)
            distances_.emplace_back(graph, trip, &tolls_);
    }

    /// Far more iterations than a search takes that is going well.
    std::int64_t ampleIterations()
    {
        int longest = 0;
        for (Agent agent = 0; agent < trips_.size(); ++agent)
            longest = std::max(longest, distances_[agent].from(trips_[agent].start));
        return 1000 + 20 * longest;
    }

    FirstPlan run(std::int64_t maxIterations)
    {
        Configuration next;
        std::vector<int> lengths;
        for (Agent agent = 0; agent < trips_.size(); ++agent) {
            next.push_back(trips_[agent].start);
            lengths.push_back(distances_[agent].from(next.back()));
            if (lengths.back() == DistanceTable::unreachable)
                return {.outcome = Outcome::GoalUnreachable, .stranded = agent};
        }
        std::vector<Agent> order(trips_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](Agent agent) { return lengths[agent]; });

        Pibt pibt(graph_, trips_, tolls_, distances_, random_);
        std::vector<Node*> open{visit(next, nullptr, order)};
        std::int64_t iterations = 0;
        while (!open.empty()) {
            Node& node = *open.back();
            if (isSolved(node))
                return {Outcome::Solved, pathsTo(node), iterations};
            if (node.tried == node.constraints.size()) {
                open.pop_back();
                continue;
            }
            if (iterations == maxIterations || bytes_ > mostSearchBytes)
                return {iterations == maxIterations ? Outcome::OutOfIterations : Outcome::OutOfMemory,
                        {},
                        iterations};
            ++iterations;
            if (pibt.step(*node.configuration, node.order, nextConstraint(node), next))
                open.push_back(visit(next, &node, node.order));
        }
        return {Outcome::NoPlanExists, {}, iterations};
    }

private:
    bool isSolved(const Node& node) const
    {
        return node.order.empty() ||
               isHome(trips_[node.order.front()], (*node.configuration)[node.order.front()]);
    }

    Node* visit(const Configuration& configuration, const Node* parent, std::span<const Agent> order)
    {
        const auto [entry, isNew] = nodes_.try_emplace(configuration);
        Node& node = entry->second;
        if (isNew) {
            node.configuration = &entry->first;
            node.parent = parent;
            node.order.assign(order.begin(), order.end());
            std::ranges::stable_partition(
                node.order, [&](Agent agent) { return !isHome(trips_[agent], configuration[agent]); });
            bytes_ += sizeof(Node) + configuration.size() * (sizeof(Vertex) + sizeof(Agent));
        }
        return &node;
    }

    /// The vertices that the node's next constraint forces on its first robots. Queues that one's children.
    std::span<const Vertex> nextConstraint(Node& node)
    {
        const std::uint32_t index = node.tried++;
        forced_.clear();
        for (std::uint32_t i = index; i != 0; i = node.constraints[i].parent)
            forced_.push_back(node.constraints[i].vertex);
        std::ranges::reverse(forced_);
        if (forced_.size() == trips_.size())
            return forced_;

        const Agent agent = node.order[forced_.size()];
        const Vertex here = (*node.configuration)[agent];
        const std::size_t first = node.constraints.size();
        node.constraints.push_back({index, here});
        for (const Vertex vertex : graph_.after(here)) {
            if (distances_[agent].from(vertex) == DistanceTable::unreachable)
                continue;
            node.constraints.push_back({index, vertex});
            const std::size_t place = first + random_.below(node.constraints.size() - first);
            std::swap(node.constraints.back(), node.constraints[place]);
        }
        bytes_ += (node.constraints.size() - first) * sizeof(Constraint);
        return forced_;
    }

    std::vector<Path> pathsTo(const Node& last) const
    {
        std::vector<Path> paths(trips_.size());
        for (const Node* node = &last; node; node = node->parent) {
            for (Agent agent = 0; agent < paths.size(); ++agent) {
                Path& path = paths[agent];
                const Vertex vertex = (*node->configuration)[agent];
                if (path.size() != 1 || path.front() != vertex)
                    path.push_back(vertex);
            }
        }
        for (Path& path : paths)
            std::ranges::reverse(path);
        return paths;
    }

    const Graph& graph_;
    std::span<const Trip> trips_;
    Random& random_;
    Tolls tolls_;
    std::vector<DistanceTable> distances_;
    std::unordered_map<Configuration, Node, ConfigurationHash> nodes_;
    std::vector<Vertex> forced_;
    std::size_t bytes_ = 0;
};

} // namespace

FirstPlan findFirstPlan(const Graph& graph, std::span<const Trip> trips, std::int64_t maxIterations,
                        Random& random)
{
    FirstPlan guided = [&] {
        Search search(graph, trips, Tolls(graph, trips), random);
        return search.run(std::min(maxIterations, search.ampleIterations()));
    }();
    if (guided.outcome != Outcome::OutOfIterations || guided.iterations == maxIterations)
        return guided;
    // Tolls can mislead robots in a tight spot.
    FirstPlan plain = Search(graph, trips, Tolls(graph), random).run(maxIterations - guided.iterations);
    plain.iterations += guided.iterations;
    return plain;
}

} // namespace simwright::warehouse::one_shot
