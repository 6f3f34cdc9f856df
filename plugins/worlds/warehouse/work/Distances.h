#pragma once

#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// The moves between two cells if nothing were in the way.
inline int blocksBetween(const Grid& grid, CellId from, CellId to)
{
    return std::abs(grid.rowOf(from) - grid.rowOf(to)) + std::abs(grid.columnOf(from) - grid.columnOf(to));
}

/// The fewest moves between cells, from a table for each goal. Tables are made on demand.
class Distances {
public:
    static constexpr int unreachable = std::numeric_limits<int>::max();

    explicit Distances(const Grid& grid, std::size_t mostBytes = std::size_t{256} << 20);

    /// Makes room by dropping the table that was used longest ago. It saturates at 65,534.
    int exact(CellId from, CellId to);
    /// Exact while there is room. After that it falls back on `blocksBetween`, so it never searches twice.
    int estimate(CellId from, CellId to);

    std::size_t searches() const { return searches_; }
    std::size_t bytes() const { return tables_.size() * sources_.size() * sizeof(Moves); }

private:
    using Moves = std::uint16_t;
    /// Tables hold the free cells only.
    using Place = std::uint32_t;
    static constexpr std::uint32_t none = 0xffffffff;
    static constexpr Moves noWay = 0xffff;

    struct Table {
        Place goal = none;
        std::uint64_t lastUse = 0;
        std::vector<Moves> moves;
    };

    void prepare();
    bool isFull() const { return !tables_.empty() && bytes() + sources_.size() * sizeof(Moves) > mostBytes_; }
    void search(Place goal);

    const Grid& grid_;
    std::size_t mostBytes_;
    std::vector<Place> places_;
    // By place.
    std::vector<std::array<Place, 4>> sources_;
    std::vector<std::uint32_t> tableOf_;
    std::vector<Table> tables_;
    std::vector<Place> queue_;
    std::uint64_t uses_ = 0;
    std::size_t searches_ = 0;
};

} // namespace simwright::warehouse
