#pragma once

#include "app/workbench/edit/SceneView.h"
#include "app/workbench/model/Selection.h"

class QPainter;

namespace simwright {

/// The labels among `shapes`, each centred on its place. Of two that overlap the later stays, since scenery
/// comes first. A layer whose many labels crowd each other out waits for a closer look. A label moves
/// in from the view's sides, and up from `covered`.
void paintPlaceNames(QPainter& painter, const Shapes& shapes, const Selection& selection,
                     const SceneView& view, const QRectF& covered = {});

} // namespace simwright
