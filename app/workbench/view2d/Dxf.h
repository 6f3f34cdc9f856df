#pragma once

#include <QPolygonF>

#include <optional>
#include <vector>

namespace simwright {

/// The line work of a DXF file's model space, in drawing units, with curves flattened and blocks placed.
struct DxfDrawing {
    struct Stroke {
        QPolygonF points;
        QString layer;
        /// Its inner points are no real corners.
        bool isCurve = false;
    };

    std::vector<Stroke> strokes;
    /// If the file states its unit.
    std::optional<double> metresPerUnit;
};

/// Throws InputError.
DxfDrawing readDxf(const QString& file);

} // namespace simwright
