#pragma once

#include <simwright/warehouse/Grid.h>

#include <algorithm>

// The grid as geometry. All that lies outside it is wall.
namespace simwright::warehouse {

/// The rows and columns that a square about a point overlaps. They may lie outside the grid.
struct CellRange {
    int firstRow;
    int lastRow;
    int firstColumn;
    int lastColumn;

    CellRange(const Grid& grid, const Vec3& point, double reach);
};

/// The nearest point of any blocked cell within `reach`. Inside one, it is `point` itself.
std::optional<Vec3> nearestWall(const Grid& grid, const Vec3& point, double reach);

Heading nearestHeading(double yaw);

/// Finds which of many points lie near a place, in an order that depends on nothing else.
class Buckets {
public:
    explicit Buckets(const Grid& grid) : grid_(grid) {}

    void clear();
    /// Points are numbered from 0 in the order added. One outside the grid is never found.
    void add(const Vec3& point);

    /// Calls `visit(number)` for each point within `reach`.
    template <class Visit>
    void forEachNear(const Vec3& place, double reach, Visit visit) const
    {
        if (entries_.empty())
            return;
        const CellRange range(grid_, place, reach);
        const int lastRow = std::min(range.lastRow, grid_.rows() - 1);
        const int lastColumn = std::min(range.lastColumn, grid_.columns() - 1);
        for (int row = std::max(range.firstRow, 0); row <= lastRow; ++row) {
            for (int column = std::max(range.firstColumn, 0); column <= lastColumn; ++column) {
                for (auto i = firsts_[row * grid_.columns() + column]; i != none; i = entries_[i].next) {
                    const Vec3 way = entries_[i].point - place;
                    if (way.dot(way) <= reach * reach)
                        visit(static_cast<std::size_t>(i));
                }
            }
        }
    }

private:
    static constexpr std::uint32_t none = 0xffffffff;

    struct Entry {
        Vec3 point;
        CellId cell;
        std::uint32_t next;
    };

    const Grid& grid_;
    std::vector<std::uint32_t> firsts_;
    std::vector<Entry> entries_;
};

} // namespace simwright::warehouse
