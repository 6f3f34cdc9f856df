#include "Refine.h"

#include "IntervalSearch.h"

#include <algorithm>
#include <iterator>

namespace simwright::warehouse::one_shot {
namespace {

int costOf(const Path& path)
{
    return static_cast<int>(path.size()) - 1;
}

class Refiner {
public:
    Refiner(const Graph& graph, std::span<const Trip> trips, std::vector<Path>& paths, std::int64_t budget,
            Random& random)
        : graph_(graph),
          trips_(trips),
          paths_(paths),
          budget_(budget),
          random_(random),
          search_(graph),
          timetable_(graph.size())
    {
        distances_.reserve(trips.size());
        for (Agent agent = 0; agent < trips.size(); ++agent) {
            shortest_.push_back(distances_.emplace_back(graph, trips[agent]).from(trips[agent].start));
            if (trips[agent].goal != noVertex)
                movable_.push_back(agent);
        }
    }

    void run()
    {
        for (Agent agent = 0; agent < paths_.size(); ++agent)
            timetable_.add(agent, paths_[agent]);
        while (budget_ > 0) {
            std::vector<Agent> late;
            std::ranges::copy_if(movable_, std::back_inserter(late),
                                 [&](Agent agent) { return delayOf(agent) > 0; });
            if (late.empty())
                return;
            std::ranges::stable_sort(late, std::greater(), [&](Agent agent) { return delayOf(agent); });
            for (const Agent agent : late) {
                if (budget_ > 0 && delayOf(agent) > 0)
                    improve(agent);
            }
        }
    }

private:
    /// What groups of one size have lately gained and cost. Lone robots pay best at first, and groups later.
    struct Yield {
        std::size_t groupSize = 1;
        double gain = 1;
        double work = 1;
    };

    int delayOf(Agent agent) const { return costOf(paths_[agent]) - shortest_[agent]; }

    void improve(Agent late)
    {
        const auto rate = [](const Yield& yield) { return yield.gain / yield.work; };
        Yield& yield = random_.chance(0.15) ? yields_[random_.below(yields_.size())]
                                            : *std::ranges::max_element(yields_, {}, rate);
        const std::int64_t before = budget_;
        const int gain = replan(groupAround(late, yield.groupSize));
        constexpr double memory = 0.98;
        yield.gain = yield.gain * memory + gain;
        yield.work = yield.work * memory + static_cast<double>(before - budget_);
    }

    /// A late robot, and some of those that keep it from arriving sooner.
    std::vector<Agent> groupAround(Agent late, std::size_t size)
    {
        std::vector<Agent> group{late};
        const auto add = [&](Agent agent) {
            if (agent != noAgent && trips_[agent].goal != noVertex && group.size() < size &&
                std::ranges::count(group, agent) == 0)
                group.push_back(agent);
        };
        // It cannot settle before the last of these has crossed its goal.
        const std::span<const Stay> crossing = timetable_.staysFrom(trips_[late].goal, shortest_[late]);
        for (auto stay = crossing.rbegin(); stay != crossing.rend(); ++stay)
            add(stay->agent);

        // The rest are those that a member would meet if it left its path and made straight for its goal.
        constexpr int walks = 4;
        for (int walk = 0; walk < walks && group.size() < size; ++walk) {
            const Agent walker = group[random_.below(group.size())];
            const Path& path = paths_[walker];
            auto step = static_cast<int>(random_.below(path.size()));
            Vertex here = path[step];
            if (step + distances_[walker].from(here) == costOf(path))
                continue;
            for (; here != path.back() && group.size() < size; ++step) {
                const Vertex next = randomStepCloser(walker, here);
                add(timetable_.agentAt(next, step + 1));
                if (const Agent oncoming = timetable_.agentAt(next, step);
                    oncoming == timetable_.agentAt(here, step + 1))
                    add(oncoming);
                here = next;
            }
        }
        return group;
    }

    Vertex randomStepCloser(Agent agent, Vertex here)
    {
        DistanceTable& distance = distances_[agent];
        Vertex chosen = noVertex;
        std::uint64_t seen = 0;
        for (const Vertex next : graph_.after(here)) {
            if (distance.from(next) < distance.from(here) && random_.below(++seen) == 0)
                chosen = next;
        }
        return chosen;
    }

    /// Returns the steps saved.
    int replan(std::vector<Agent> group)
    {
        for (std::size_t count = group.size(); count > 1; --count)
            std::swap(group[count - 1], group[random_.below(count)]);
        int slack = 0;
        for (const Agent agent : group) {
            slack += delayOf(agent);
            budget_ -= std::ssize(paths_[agent]);
            timetable_.remove(paths_[agent]);
        }
        std::vector<Path> paths;
        for (const Agent agent : group) {
            Path path =
                search_.find(timetable_, trips_[agent], distances_[agent], shortest_[agent] + slack, budget_);
            if (path.empty())
                break;
            slack -= costOf(path) - shortest_[agent];
            timetable_.add(agent, path);
            paths.push_back(std::move(path));
        }
        if (paths.size() == group.size()) {
            for (std::size_t i = 0; i < group.size(); ++i)
                paths_[group[i]] = std::move(paths[i]);
            return slack;
        }
        for (const Path& path : paths)
            timetable_.remove(path);
        for (const Agent agent : group)
            timetable_.add(agent, paths_[agent]);
        return 0;
    }

    const Graph& graph_;
    std::span<const Trip> trips_;
    std::vector<Path>& paths_;
    std::int64_t budget_;
    Random& random_;
    IntervalSearch search_;
    Timetable timetable_;
    std::vector<DistanceTable> distances_;
    std::vector<int> shortest_;
    /// Those with a goal. The rest keep their paths.
    std::vector<Agent> movable_;
    std::array<Yield, 4> yields_{{{1}, {2}, {4}, {8}}};
};

} // namespace

void refine(const Graph& graph, std::span<const Trip> trips, std::vector<Path>& paths,
            std::int64_t iterations, Random& random)
{
    if (iterations > 0)
        Refiner(graph, trips, paths, iterations, random).run();
}

} // namespace simwright::warehouse::one_shot
