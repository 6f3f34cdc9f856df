#pragma once

#include "app/workbench/view3d/OrbitCamera.h"

#include <simwright/Shape.h>

class QPainter;

// What is painted over the rendered picture, with no depth test.
namespace simwright {

/// The lines and points among `shapes`.
void paintStrokes(QPainter& painter, const OrbitCamera& camera, const Shapes& shapes);

/// The labels among `shapes`, less those that would cover an earlier one. Each takes a side of its anchor
/// that is clear of the points among `obstacles`, if there is one.
void paintLabels(QPainter& painter, const OrbitCamera& camera, const Shapes& shapes, const Shapes& obstacles);

/// The directions of X, Y and Z, in the lower left corner.
void paintAxes(QPainter& painter, const OrbitCamera& camera);

} // namespace simwright
