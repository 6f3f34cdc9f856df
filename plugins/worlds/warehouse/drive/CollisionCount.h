#pragma once

#include <simwright/warehouse/Ids.h>

#include <span>

namespace simwright::warehouse {

/// Counts collisions from where the robots were and are, and knows nothing of plans or of PlanCheck.
class CollisionCount {
public:
    explicit CollisionCount(std::size_t cells) : cells_(cells) {}

    /// Adds one for each robot that ends the step in a cell with another, and for each pair that swapped.
    void addStep(std::span<const CellId> before, std::span<const CellId> after);
    std::size_t total() const { return total_; }

private:
    std::size_t cells_;
    /// For each cell with a robot in it, the cell that the robot came from.
    std::vector<CellId> cameFrom_;
    std::size_t total_ = 0;
};

} // namespace simwright::warehouse
