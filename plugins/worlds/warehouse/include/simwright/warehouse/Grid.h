#pragma once

#include <simwright/Channel.h>
#include <simwright/warehouse/Ids.h>

#include <optional>

namespace simwright::warehouse {

/// In clockwise order. East is +X and the next column; south is -Y and the next row.
enum class Heading : std::uint8_t { East, South, West, North };

constexpr std::array<Heading, 4> headings{Heading::East, Heading::South, Heading::West, Heading::North};

constexpr Heading turned(Heading heading, int quartersClockwise)
{
    return static_cast<Heading>((static_cast<int>(heading) + quartersClockwise) & 3);
}

constexpr Heading opposite(Heading heading)
{
    return turned(heading, 2);
}

constexpr double yawOf(Heading heading)
{
    return heading == Heading::North ? pi / 2 : -static_cast<int>(heading) * (pi / 2);
}

/// The mapped floor: which cells are free, and which are one-way lanes.
class Grid {
public:
    Grid() = default;
    /// All free.
    Grid(int rows, int columns, const FloorLayout& frame = {})
        : rows_(rows), columns_(columns), frame_(frame), cells_(static_cast<std::size_t>(rows) * columns)
    {
    }

    int rows() const { return rows_; }
    int columns() const { return columns_; }
    std::size_t size() const { return cells_.size(); }
    const FloorLayout& frame() const { return frame_; }
    double cellSize() const { return frame_.cellSize; }

    /// CellId::None outside the grid.
    CellId cellAt(int row, int column) const
    {
        const bool isInside = row >= 0 && row < rows_ && column >= 0 && column < columns_;
        return isInside ? static_cast<CellId>(row * columns_ + column) : CellId::None;
    }
    CellId cellAt(const Vec3& point) const
    {
        const double row = std::floor((frame_.corner.y - point.y) / cellSize());
        const double column = std::floor((point.x - frame_.corner.x) / cellSize());
        const bool isInside = row >= 0 && row < rows_ && column >= 0 && column < columns_;
        return isInside ? cellAt(static_cast<int>(row), static_cast<int>(column)) : CellId::None;
    }
    int rowOf(CellId cell) const { return static_cast<int>(cell) / columns_; }
    int columnOf(CellId cell) const { return static_cast<int>(cell) % columns_; }
    /// On the floor.
    Vec3 centreOf(CellId cell) const
    {
        return frame_.corner + Vec3{columnOf(cell) + 0.5, -(rowOf(cell) + 0.5), 0} * cellSize();
    }
    /// "row 3, column 12", for messages.
    QString nameOf(CellId cell) const
    {
        return QStringLiteral("row %1, column %2").arg(rowOf(cell)).arg(columnOf(cell));
    }

    /// False for CellId::None.
    bool isFree(CellId cell) const { return indexOf(cell) < size() && !cells_[indexOf(cell)].isBlocked; }
    /// A robot may cross a lane, but neither enters nor leaves one of its cells against this direction.
    std::optional<Heading> laneAt(CellId cell) const { return cells_[indexOf(cell)].lane; }
    void setBlocked(CellId cell, bool isBlocked) { cells_.at(indexOf(cell)).isBlocked = isBlocked; }
    void setLane(CellId cell, std::optional<Heading> lane) { cells_.at(indexOf(cell)).lane = lane; }

    /// The cell on one side, free or not.
    CellId beside(CellId cell, Heading side) const
    {
        return cellAt(rowOf(cell) + (side == Heading::South) - (side == Heading::North),
                      columnOf(cell) + (side == Heading::East) - (side == Heading::West));
    }
    /// Where a move from a free cell leads. CellId::None if a wall or a lane forbids it.
    CellId after(CellId cell, Heading move) const
    {
        const CellId to = beside(cell, move);
        return isFree(to) && allows(cell, to, move) ? to : CellId::None;
    }
    /// Where a move into a free cell comes from, or CellId::None.
    CellId before(CellId cell, Heading move) const
    {
        const CellId from = beside(cell, opposite(move));
        return isFree(from) && allows(from, cell, move) ? from : CellId::None;
    }
    /// A diagonal move is allowed where both ways round its corner are.
    CellId afterDiagonal(CellId cell, Heading first, Heading second) const
    {
        const CellId one = after(cell, first);
        const CellId other = after(cell, second);
        const bool isOpen =
            one != CellId::None && other != CellId::None && after(other, first) != CellId::None;
        return isOpen ? after(one, second) : CellId::None;
    }

private:
    struct Cell {
        bool isBlocked = false;
        std::optional<Heading> lane;
    };

    bool allows(CellId from, CellId to, Heading move) const
    {
        return laneAt(from) != opposite(move) && laneAt(to) != opposite(move);
    }

    int rows_ = 0;
    int columns_ = 0;
    FloorLayout frame_;
    std::vector<Cell> cells_;
};

} // namespace simwright::warehouse
