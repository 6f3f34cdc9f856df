#pragma once

#include <simwright/warehouse/Grid.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace simwright::warehouse {

enum class Heuristic { Octile, Euclidean, Manhattan };
enum class Moves { FourWay, EightWay };

struct Route {
    /// Those after the start, up to the goal.
    std::vector<CellId> cells;
    /// In cells. Empty if there is no way.
    std::optional<double> length;
    int cellsExpanded = 0;
};

/// A* for one robot. Of the shortest routes it finds one with the fewest turns.
class RouteSearch {
public:
    RouteSearch(const Grid& grid, Heuristic heuristic) : grid_(grid), heuristic_(heuristic) {}

    /// A route may leave a blocked cell, but neither enters one nor cuts its corner.
    Route find(CellId from, CellId goal, Moves moves, std::span<const CellId> blocked);

private:
    /// Fixed point, so that routes with the same moves in any order are exactly as long.
    using Length = std::int64_t;
    /// Bit 2h is heading h, and bit 2h + 1 the diagonal clockwise of it.
    using Directions = std::uint8_t;

    /// The best ways into a cell. The stamps save clearing it between searches.
    struct Mark {
        Length length = 0;
        int turns = 0;
        std::uint32_t reachedIn = 0;
        std::uint32_t blockedIn = 0;
        Directions arrivals = 0;
        bool isExpanded = false;
        std::optional<Directions> exits;
    };

    struct Arrival {
        CellId cell = CellId::None;
        int direction = -1;
        std::uint32_t previous = 0;
    };

    struct Candidate {
        Length estimate = 0;
        Length length = 0;
        int turns = 0;
        std::uint32_t arrival = 0;

        bool operator<(const Candidate& other) const;
    };

    Length estimate(CellId cell) const;
    CellId beside(CellId cell, int direction) const;
    Directions exitsOf(CellId cell);
    void expand(const Candidate& candidate);
    void offer(const Arrival& arrival, Length length, int turns);
    std::vector<CellId> cellsUpTo(std::uint32_t arrival) const;

    const Grid& grid_;
    Heuristic heuristic_;
    Moves moves_ = Moves::EightWay;
    int goalRow_ = 0;
    int goalColumn_ = 0;
    std::uint32_t search_ = 0;
    std::vector<Mark> marks_;
    std::vector<Arrival> arrivals_;
    std::vector<Candidate> open_;
};

} // namespace simwright::warehouse
