#pragma once

#include "core/scene/Intersect.h"

#include <algorithm>

namespace simwright::coverage {

/// Square cells over a rectangle of the plan, row by row from its least corner. A cell stands for its centre.
struct Grid {
    double x = 0;
    double y = 0;
    double cellSize = 1;
    int columns = 0;
    int rows = 0;

    /// Its cells lie on multiples of their size, so that a map keeps still while its bounds change.
    static Grid covering(const Bounds& bounds, double cellSize);

    std::size_t size() const { return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows); }
    std::size_t indexOf(int column, int row) const
    {
        return static_cast<std::size_t>(row) * columns + column;
    }
    double centreX(int column) const { return x + (column + 0.5) * cellSize; }
    double centreY(int row) const { return y + (row + 0.5) * cellSize; }
    /// The first whose centre is not below a coordinate, or else the count.
    int columnFrom(double coordinate) const { return firstFrom(coordinate - x, columns); }
    int rowFrom(double coordinate) const { return firstFrom(coordinate - y, rows); }

private:
    int firstFrom(double offset, int count) const
    {
        const double first = std::ceil(offset / cellSize - 0.5);
        return first > 0 ? static_cast<int>(std::min<double>(first, count)) : 0;
    }
};

/// Calls `use(row, firstColumn, endColumn)` for the cells under a convex polygon. Polygons that share an edge
/// leave no cell out between them.
template <class Use>
void forSpansUnder(const Grid& grid, std::span<const Vec3> corners, Use use)
{
    if (corners.empty())
        return;
    const auto [lowest, highest] = std::ranges::minmax(corners, {}, &Vec3::y);
    for (int row = grid.rowFrom(lowest.y), end = grid.rowFrom(highest.y); row < end; ++row) {
        const double y = grid.centreY(row);
        double left = HUGE_VAL;
        double right = -HUGE_VAL;
        const Vec3* previous = &corners.back();
        for (const Vec3& corner : corners) {
            const Vec3& low = previous->y < corner.y ? *previous : corner;
            const Vec3& high = previous->y < corner.y ? corner : *previous;
            if (low.y <= y && y <= high.y && low.y < high.y) {
                const double x = low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y);
                left = std::min(left, x);
                right = std::max(right, x);
            }
            previous = &corner;
        }
        if (const int first = grid.columnFrom(left), last = grid.columnFrom(right); first < last)
            use(row, first, last);
    }
}

/// A stretch of Z.
struct Heights {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    bool isEmpty() const { return !(low <= high); }
    Heights operator&(const Heights& other) const
    {
        return {std::max(low, other.low), std::min(high, other.high)};
    }
};

inline Heights heightsOf(const Bounds& bounds)
{
    return {bounds.low.z, bounds.high.z};
}

std::vector<Triangle> placedTriangles(const Geometry& geometry, const Pose& pose);

/// The lowest and the highest point of a surface over each cell.
class Relief {
public:
    Relief(const Grid& grid, std::span<const Triangle> surface);

    /// Calls `use(column, row, heights)` for each cell that the surface lies over.
    template <class Use>
    void forEach(Use use) const
    {
        const Heights* cell = heights_.data();
        for (int row = firstRow_; row < endRow_; ++row) {
            for (int column = firstColumn_; column < endColumn_; ++column, ++cell) {
                if (!cell->isEmpty())
                    use(column, row, *cell);
            }
        }
    }

private:
    int firstColumn_ = 0;
    int endColumn_ = 0;
    int firstRow_ = 0;
    int endRow_ = 0;
    std::vector<Heights> heights_;
};

} // namespace simwright::coverage
