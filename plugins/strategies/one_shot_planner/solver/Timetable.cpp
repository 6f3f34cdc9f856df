#include "Timetable.h"

#include <algorithm>

namespace simwright::warehouse::one_shot {
namespace {

template <class Use>
void forEachStay(const Path& path, Use use)
{
    const int end = static_cast<int>(path.size());
    for (int first = 0, next = 1; first < end; ++next) {
        if (next < end && path[next] == path[first])
            continue;
        use(path[first], first, next == end ? endless : next - 1);
        first = next;
    }
}

} // namespace

void Timetable::add(Agent agent, const Path& path)
{
    forEachStay(path, [&](Vertex vertex, int first, int last) {
        std::vector<Stay>& stays = stays_[vertex];
        stays.insert(std::ranges::lower_bound(stays, first, {}, &Stay::first), {first, last, agent});
    });
}

void Timetable::remove(const Path& path)
{
    forEachStay(path, [&](Vertex vertex, int first, int /*last*/) {
        std::vector<Stay>& stays = stays_[vertex];
        stays.erase(std::ranges::lower_bound(stays, first, {}, &Stay::first));
    });
}

std::span<const Stay> Timetable::staysFrom(Vertex vertex, int step) const
{
    const std::vector<Stay>& stays = stays_[vertex];
    return {std::ranges::lower_bound(stays, step, {}, &Stay::last), stays.end()};
}

Agent Timetable::agentAt(Vertex vertex, int step) const
{
    const std::span<const Stay> stays = staysFrom(vertex, step);
    return !stays.empty() && stays.front().first <= step ? stays.front().agent : noAgent;
}

} // namespace simwright::warehouse::one_shot
