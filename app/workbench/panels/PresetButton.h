#pragma once

class QToolButton;

namespace simwright {

class Workspace;

/// Its menu applies a preset to the selected sensors, or saves one as a preset. It shows only for sensors.
QToolButton* makePresetButton(Workspace& workspace);

} // namespace simwright
