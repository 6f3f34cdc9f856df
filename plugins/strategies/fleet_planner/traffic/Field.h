#pragma once

#include "Roads.h"
#include "Tolls.h"

#include <memory>

namespace simwright::warehouse::traffic {

struct Spot {
    int row = 0;
    int column = 0;

    static Spot of(const Grid& grid, CellId cell) { return {grid.rowOf(cell), grid.columnOf(cell)}; }
    Spot after(Heading move) const
    {
        return {row + (move == Heading::South) - (move == Heading::North),
                column + (move == Heading::East) - (move == Heading::West)};
    }
};

/// The cost of the cheapest way to one goal, from each cell and heading. It may cover only a part of the
/// floor.
class Field {
public:
    /// `beyond()` where it is not known.
    Cost at(Spot spot, Heading heading) const
    {
        const auto row = static_cast<unsigned>(spot.row - corner_.row);
        const auto column = static_cast<unsigned>(spot.column - corner_.column);
        if (row >= rows_ || column >= columns_)
            return beyond_;
        return costs_[row * columns_ + column][indexOf(heading)] << shift_;
    }
    /// Starts to load the costs round a spot into the processor's cache.
    void prefetch(Spot spot, int rows) const
    {
        const auto column = static_cast<unsigned>(spot.column - corner_.column);
        for (int offset = -rows; offset <= rows && column < columns_; ++offset) {
            if (const auto row = static_cast<unsigned>(spot.row + offset - corner_.row); row < rows_)
                __builtin_prefetch(&costs_[row * columns_ + column]);
        }
    }
    /// Above every known cost.
    Cost beyond() const { return beyond_; }
    /// The known costs reach this far. With a whole field, no way leads from the other cells.
    Cost reach() const { return reach_; }
    bool isWhole() const { return isWhole_; }
    /// Those that it was made with.
    const Tolls& tolls() const { return *tolls_; }
    std::size_t bytes() const { return costs_.size() * bytesPerCell; }

    static constexpr std::size_t bytesPerCell = 4 * sizeof(std::uint16_t);

private:
    friend class FieldSearch;

    Spot corner_;
    unsigned rows_ = 0;
    unsigned columns_ = 0;
    /// Costs that outgrow 16 bits lose their lowest bits.
    int shift_ = 0;
    Cost reach_ = 0;
    Cost beyond_ = 0;
    bool isWhole_ = false;
    std::shared_ptr<const Tolls> tolls_;
    std::vector<std::array<std::uint16_t, 4>> costs_;
};

using SharedField = std::shared_ptr<const Field>;

/// Dijkstra's search backwards from a goal, with a bucket for each cost.
class FieldSearch {
public:
    /// How far a field for one robot reaches past that robot.
    static constexpr Cost margin = 16 * stepCost;

    FieldSearch(const Roads& roads, Cost turnCost);

    /// The whole floor; or with `robot`, only as far as that cell and `margin` more.
    SharedField towards(CellId goal, std::shared_ptr<const Tolls> tolls, CellId robot = CellId::None);
    /// The states that all searches have settled.
    std::size_t work() const { return work_; }

private:
    /// cell * 4 + heading.
    using State = std::uint32_t;
    static constexpr Cost unseen = std::numeric_limits<Cost>::max();
    static constexpr std::size_t bucketCount = 256;
    static_assert(stepCost + Tolls::dearest < bucketCount);

    void offer(State state, Cost cost);
    void store(Field& field) const;

    const Roads& roads_;
    Cost turnCost_;
    std::vector<Cost> costs_;
    std::vector<State> seen_;
    std::array<std::vector<State>, bucketCount> buckets_;
    std::size_t queued_ = 0;
    std::size_t work_ = 0;
};

} // namespace simwright::warehouse::traffic
