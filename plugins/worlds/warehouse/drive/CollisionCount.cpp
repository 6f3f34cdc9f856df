#include "warehouse/drive/CollisionCount.h"

namespace simwright::warehouse {

void CollisionCount::addStep(std::span<const CellId> before, std::span<const CellId> after)
{
    cameFrom_.resize(cells_, CellId::None);
    for (std::size_t robot = 0; robot < after.size(); ++robot) {
        const CellId from = before[robot];
        const CellId to = after[robot];
        if (cameFrom_[indexOf(to)] != CellId::None || cameFrom_[indexOf(from)] == to)
            ++total_;
        cameFrom_[indexOf(to)] = from;
    }
    for (const CellId cell : after)
        cameFrom_[indexOf(cell)] = CellId::None;
}

} // namespace simwright::warehouse
