#pragma once

#include <simwright/Math.h>

#include <QString>

#include <optional>
#include <vector>

namespace simwright {

/// One row of a table of sensor positions.
struct SensorPlacement {
    qint64 line = 0;
    /// Each is empty if the file does not give it.
    QString id;
    QString type;
    QString mount;
    /// In metres. z is 0 unless `hasHeight`.
    Vec3 position;
    bool hasHeight = false;
    /// Roll, pitch and yaw, if the row gives any of them.
    std::optional<Vec3> rotationDeg;
};

/// Reads a CSV with a header that names at least x and y, or with rows of `[id,] x, y [,z]` and no header.
/// Throws InputError, naming the line, for a row that it cannot place and for a file with no rows.
std::vector<SensorPlacement> readSensorPlacements(const QString& file);

} // namespace simwright
