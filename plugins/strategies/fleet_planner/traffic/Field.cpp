#include "Field.h"

#include <algorithm>

namespace simwright::warehouse::traffic {

FieldSearch::FieldSearch(const Roads& roads, Cost turnCost)
    : roads_(roads), turnCost_(turnCost), costs_(roads.size() * 4, unseen)
{
}

[[gnu::always_inline]] inline void FieldSearch::offer(State state, Cost cost)
{
    if (cost >= costs_[state])
        return;
    if (costs_[state] == unseen)
        seen_.push_back(state);
    costs_[state] = cost;
    buckets_[static_cast<std::size_t>(cost) % bucketCount].push_back(state);
    ++queued_;
}

SharedField FieldSearch::towards(CellId goal, std::shared_ptr<const Tolls> tolls, CellId robot)
{
    auto field = std::make_shared<Field>();
    for (const Heading heading : headings)
        offer(static_cast<State>(indexOf(goal) * 4 + indexOf(heading)), 0);

    Cost limit = unseen;
    for (Cost cost = 0; queued_ > 0 && cost <= limit; ++cost) {
        std::vector<State>& bucket = buckets_[static_cast<std::size_t>(cost) % bucketCount];
        while (!bucket.empty()) {
            const State state = bucket.back();
            bucket.pop_back();
            --queued_;
            if (costs_[state] != cost)
                continue;
            const auto cell = static_cast<CellId>(state / 4);
            const auto heading = static_cast<Heading>(state % 4);
            if (cell == robot)
                limit = std::min(limit, cost + margin);
            if (const CellId from = roads_.before(cell, heading); from != CellId::None) {
                if (const Cost toll = tolls->of(from, heading); toll != Tolls::closed)
                    offer(static_cast<State>(indexOf(from) * 4 + state % 4), cost + stepCost + toll);
            }
            offer((state & ~3U) | ((state + 1) & 3U), cost + turnCost_);
            offer((state & ~3U) | ((state + 3) & 3U), cost + turnCost_);
        }
        field->reach_ = cost;
    }

    field->isWhole_ = queued_ == 0;
    field->tolls_ = std::move(tolls);
    store(*field);

    work_ += seen_.size();
    for (const State state : seen_)
        costs_[state] = unseen;
    seen_.clear();
    for (std::vector<State>& bucket : buckets_)
        bucket.clear();
    queued_ = 0;
    return field;
}

void FieldSearch::store(Field& field) const
{
    const Grid& grid = roads_.grid();
    Spot low;
    Spot high{grid.rows() - 1, grid.columns() - 1};
    if (!field.isWhole_) {
        std::swap(low, high);
        for (const State state : seen_) {
            const Spot spot = Spot::of(grid, static_cast<CellId>(state / 4));
            low = {std::min(low.row, spot.row), std::min(low.column, spot.column)};
            high = {std::max(high.row, spot.row), std::max(high.column, spot.column)};
        }
    }
    field.corner_ = low;
    field.rows_ = static_cast<unsigned>(high.row - low.row + 1);
    field.columns_ = static_cast<unsigned>(high.column - low.column + 1);

    // A cell from which no way leads must look worse than any wait.
    const Cost beyond = field.reach_ + (field.isWhole_ ? 1000 : 2) * stepCost;
    while (beyond >> field.shift_ > std::numeric_limits<std::uint16_t>::max())
        ++field.shift_;
    field.beyond_ = beyond >> field.shift_ << field.shift_;

    field.costs_.resize(std::size_t{field.rows_} * field.columns_);
    auto stored = field.costs_.begin();
    for (int row = low.row; row <= high.row; ++row) {
        const Cost* found = &costs_[indexOf(grid.cellAt(row, low.column)) * 4];
        for (unsigned column = 0; column < field.columns_; ++column, ++stored, found += 4) {
            for (std::size_t i = 0; i < 4; ++i)
                (*stored)[i] = static_cast<std::uint16_t>(std::min(found[i], beyond) >> field.shift_);
        }
    }
}

} // namespace simwright::warehouse::traffic
