#pragma once

#include <simwright/warehouse/Grid.h>

#include <utility>

namespace simwright::warehouse {

/// Visits the cells round a robot in the order of the steps that it needs to get there, turns included.
class Outlook {
public:
    explicit Outlook(const Grid& grid) : seenIn_(grid.size() * headings.size()), visitedIn_(grid.size())
    {
        for (std::size_t i = 0; i < grid.size(); ++i) {
            const auto cell = static_cast<CellId>(i);
            for (const Heading move : headings)
                after_.push_back(grid.isFree(cell) ? grid.after(cell, move) : CellId::None);
        }
    }

    /// Calls `visit(cell, steps)` until it returns false. With no heading, the first move needs no turn.
    template <class Visit>
    void scan(CellId start, std::optional<Heading> facing, Visit visit)
    {
        ++scan_;
        queue_.clear();
        for (const Heading heading : headings) {
            if (facing.value_or(heading) == heading)
                offer(start, heading);
        }
        std::size_t next = 0;
        for (int steps = 0; next < queue_.size(); ++steps) {
            for (const std::size_t end = queue_.size(); next < end; ++next) {
                const auto [cell, heading] = queue_[next];
                if (std::exchange(visitedIn_[indexOf(cell)], scan_) != scan_ && !visit(cell, steps))
                    return;
                if (const CellId ahead = after_[stateOf(cell, heading)]; ahead != CellId::None)
                    offer(ahead, heading);
                offer(cell, turned(heading, 1));
                offer(cell, turned(heading, -1));
            }
        }
    }

private:
    static std::size_t stateOf(CellId cell, Heading heading)
    {
        return indexOf(cell) * headings.size() + indexOf(heading);
    }

    void offer(CellId cell, Heading heading)
    {
        if (std::exchange(seenIn_[stateOf(cell, heading)], scan_) != scan_)
            queue_.emplace_back(cell, heading);
    }

    // By state.
    std::vector<CellId> after_;
    std::vector<std::uint32_t> seenIn_;
    /// By cell.
    std::vector<std::uint32_t> visitedIn_;
    std::vector<std::pair<CellId, Heading>> queue_;
    std::uint32_t scan_ = 0;
};

} // namespace simwright::warehouse
