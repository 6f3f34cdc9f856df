#pragma once

#include "app/workbench/edit/SceneView.h"
#include "app/workbench/model/Selection.h"
#include "core/record/Snapshot.h"

class QPainter;

namespace simwright {

/// The mounts worth showing and aiming at: not those buried in the middle of a standing body.
std::vector<const MountMark*> markedMounts(const Snapshot& snapshot);

/// A fleet's sensors would hide the fleet, so they have no marks and take no clicks until they are selected.
bool isTuckedAway(const SensorMark& sensor, const Selection& selection);

/// The sensors that have room on the screen for their beams and captions, and those that the user singled
/// out, or whose body they did.
std::vector<const SensorMark*> detailedSensors(const Snapshot& snapshot, const Selection& selection,
                                               const SceneView& view);

/// A dot for each mount and each sensor, and a heading and a caption for the detailed sensors. `nameMounts`
/// captions the mounts too.
void addMarks(Shapes& overlay, const Snapshot& snapshot, const Selection& selection, const SceneView& view,
              bool nameMounts);

/// A badge on each faulty sensor: S for stuck, N for noise, and a cross for dead.
void paintFaults(QPainter& painter, const Snapshot& snapshot, const SceneView& view);

/// The flat meshes of an overlay, which are in the world frame.
void paintFills(QPainter& painter, const Shapes& overlay, const SceneView& view);

/// A dot with a rim in the canvas's colour, so that it shows on anything.
void addDots(Shapes& overlay, const std::vector<Vec3>& points, const QColor& color, double sizePx);

} // namespace simwright
