#include "warehouse/continuous/Floor.h"

#include <utility>

namespace simwright::warehouse {
namespace {

/// Rounds down, to no further than one cell outside the grid.
int lineOf(double cells, int count)
{
    return static_cast<int>(std::clamp(cells + 1, 0.0, count + 1.0)) - 1;
}

} // namespace

CellRange::CellRange(const Grid& grid, const Vec3& point, double reach)
{
    const double perMetre = 1 / grid.cellSize();
    const double down = grid.frame().corner.y - point.y;
    const double right = point.x - grid.frame().corner.x;
    firstRow = lineOf((down - reach) * perMetre, grid.rows());
    lastRow = lineOf((down + reach) * perMetre, grid.rows());
    firstColumn = lineOf((right - reach) * perMetre, grid.columns());
    lastColumn = lineOf((right + reach) * perMetre, grid.columns());
}

std::optional<Vec3> nearestWall(const Grid& grid, const Vec3& point, double reach)
{
    const CellRange range(grid, point, reach);
    const double size = grid.cellSize();
    std::optional<Vec3> nearest;
    double least = reach * reach;
    for (int row = range.firstRow; row <= range.lastRow; ++row) {
        for (int column = range.firstColumn; column <= range.lastColumn; ++column) {
            if (grid.isFree(grid.cellAt(row, column)))
                continue;
            const double left = grid.frame().corner.x + column * size;
            const double top = grid.frame().corner.y - row * size;
            const Vec3 wall{std::clamp(point.x, left, left + size), std::clamp(point.y, top - size, top),
                            point.z};
            if (const double squared = (wall - point).dot(wall - point); squared <= least) {
                least = squared;
                nearest = wall;
            }
        }
    }
    return nearest || grid.cellAt(point) != CellId::None ? nearest : point;
}

Heading nearestHeading(double yaw)
{
    return turned(Heading::East, static_cast<int>(std::lround(-yaw / (pi / 2))));
}

void Buckets::clear()
{
    for (const Entry& entry : entries_) {
        if (entry.cell != CellId::None)
            firsts_[indexOf(entry.cell)] = none;
    }
    entries_.clear();
}

void Buckets::add(const Vec3& point)
{
    firsts_.resize(grid_.size(), none);
    const CellId cell = grid_.cellAt(point);
    std::uint32_t next = none;
    if (cell != CellId::None)
        next = std::exchange(firsts_[indexOf(cell)], static_cast<std::uint32_t>(entries_.size()));
    entries_.push_back({point, cell, next});
}

} // namespace simwright::warehouse
