#pragma once

#include <warehouse/layout/Block.h>
#include <warehouse/layout/Layout.h>

namespace simwright::warehouse {

/// One use of a tool. It reads only the floor, so tools work while an object is misplaced.
class Stroke {
public:
    /// Throws InputError if the floor cannot be read.
    Stroke(const ToolInput& input, const Settings& world);

    /// With its paint, but without the objects.
    const Layout& floor() const { return floor_; }
    const Grid& grid() const { return floor_.grid; }
    const std::vector<Settings>& objects() const { return objects_; }

    /// The cells of the floor under the points, in order.
    std::vector<CellId> cells() const;
    /// The cells of the floor that the rectangle between the first and the last point covers, if any.
    Block block() const;
    /// Null if no object of this type covers the cell.
    const Settings* objectAt(CellId cell, const QString& type) const;
    /// Whether a robot can stand there.
    bool isFree(CellId cell) const { return grid().isFree(cell) && !objectAt(cell, "shelf"); }

    void paint(CellId cell, Tile tile);
    /// Empty if no cell has changed.
    Patch painting() const;
    Change add(const QString& stem, QJsonObject object) const;

private:
    const ToolInput& input_;
    Settings settings_;
    std::vector<Settings> objects_;
    std::vector<std::pair<Block, const Settings*>> placed_;
    Layout source_;
    Layout floor_;
    bool hasChanged_ = false;
};

} // namespace simwright::warehouse
