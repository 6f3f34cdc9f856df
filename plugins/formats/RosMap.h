#pragma once

#include <simwright/Math.h>

#include <QString>

#include <vector>

namespace simwright::formats {

/// What the YAML file of a ROS map says.
struct RosMapInfo {
    /// Absolute.
    QString image;
    double resolution = 0;
    /// Of the image's bottom-left corner.
    Pose origin;
    bool negate = false;
    double occupiedThreshold = 0.65;
    double freeThreshold = 0.196;
    /// A pixel is the occupancy in percent, and not a shade.
    bool isRaw = false;
};

enum class Occupancy : std::uint8_t { Free, Unknown, Blocked };

struct OccupancyGrid {
    int columns = 0;
    int rows = 0;
    double cellSize = 0;
    /// The corner of cell (0, 0). Columns count along its X, and rows along its Y.
    Pose origin;
    /// Row by row.
    std::vector<Occupancy> cells;

    bool contains(int column, int row) const
    {
        return column >= 0 && column < columns && row >= 0 && row < rows;
    }
    std::size_t indexOf(int column, int row) const
    {
        return static_cast<std::size_t>(row) * columns + column;
    }
    Occupancy at(int column, int row) const
    {
        return contains(column, row) ? cells[indexOf(column, row)] : Occupancy::Unknown;
    }
    /// A place given in cells, in the map's frame.
    Vec3 pointAt(double column, double row) const
    {
        return origin * Vec3{column * cellSize, row * cellSize, 0};
    }
};

/// Both throw InputError.
RosMapInfo readRosMapInfo(const QString& yamlFile);
OccupancyGrid readRosMap(const RosMapInfo& info);

} // namespace simwright::formats
