#pragma once

#include "app/workbench/edit/SceneView.h"
#include "app/workbench/model/Selection.h"
#include "core/record/Snapshot.h"

namespace simwright {

/// The mounts worth showing and aiming at: not those buried in the middle of a standing body.
std::vector<const MountMark*> markedMounts(const Snapshot& snapshot);

/// A dot, a heading and a caption for each sensor, and a dot for each mount. `nameMounts` captions the mounts
/// too.
void addMarks(Shapes& overlay, const Snapshot& snapshot, const Selection& selection, const SceneView& view,
              bool nameMounts);

/// A dot with a rim in the canvas's colour, so that it shows on anything.
void addDots(Shapes& overlay, const std::vector<Vec3>& points, const QColor& color, double sizePx);

} // namespace simwright
