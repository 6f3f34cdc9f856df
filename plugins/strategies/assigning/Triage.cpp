#include "Triage.h"

#include <algorithm>
#include <numeric>
#include <queue>

namespace simwright::warehouse {

std::vector<bool> triage(std::span<const Demand> demands, double capacity)
{
    std::vector<std::size_t> byDue(demands.size());
    std::iota(byDue.begin(), byDue.end(), 0);
    std::ranges::stable_sort(byDue, {}, [&](std::size_t i) { return demands[i].due; });

    std::vector<bool> isGivenUp(demands.size());
    std::priority_queue<std::pair<double, std::size_t>> heaviest;
    double load = 0;
    for (const std::size_t next : byDue) {
        heaviest.emplace(demands[next].load / demands[next].weight, next);
        load += demands[next].load;
        for (; !heaviest.empty() && load > capacity * demands[next].due; heaviest.pop()) {
            isGivenUp[heaviest.top().second] = true;
            load -= demands[heaviest.top().second].load;
        }
    }
    return isGivenUp;
}

} // namespace simwright::warehouse
