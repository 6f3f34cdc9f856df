#pragma once

class QWidget;

namespace simwright {

class Workspace;

/// Leads from a sensor and its logs to a fit, which can be saved as a preset or applied as one undo step.
/// It is modal, and starts with the selected sensor.
void showCalibration(Workspace& workspace, QWidget* parent);

} // namespace simwright
