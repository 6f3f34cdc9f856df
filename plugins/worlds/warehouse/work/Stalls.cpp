#include "Stalls.h"

#include "Distances.h"

namespace simwright::warehouse {

Stalls::Stalls(const Grid& grid, std::size_t robots, Time patience)
    : grid_(grid), patience_(patience), watches_(robots)
{
}

std::vector<RobotId> Stalls::follow(Time now, std::span<const Errand> errands,
                                    std::span<const Progress> progress)
{
    std::vector<RobotId> changed;
    for (std::size_t i = 0; i < progress.size(); ++i) {
        const auto robot = static_cast<RobotId>(i);
        Watch& watch = watches_[robot];
        const Errand& errand = errands[i];
        const CellId cell = progress[i].cell;
        if (watch.anchor == CellId::None)
            watch.anchor = cell;
        // An idle robot may have been pushed a little way off its place.
        const bool isContent = errand.goal == CellId::None || errand.goal == cell ||
                               errand.staysUntil >= now ||
                               (errand.isIdle && blocksBetween(grid_, cell, errand.goal) <= shuffle);
        if (isContent || (cell != watch.anchor && blocksBetween(grid_, cell, watch.anchor) > shuffle)) {
            watch.anchor = cell;
            watch.since = now;
        }
        if (const bool isStalled = now - watch.since >= patience_; isStalled != watch.isStalled) {
            watch.isStalled = isStalled;
            watch.stalls += isStalled;
            stalledNow_ += isStalled ? 1 : -1;
            changed.push_back(robot);
        }
    }
    return changed;
}

} // namespace simwright::warehouse
