#pragma once

class QWidget;

namespace simwright {

class Workspace;

/// Plots a serial port, a UDP port or a growing file beside a simulated channel, and saves what arrived.
/// Nothing is opened until the user presses its Start button.
QWidget* createLivePanel(Workspace& workspace);

} // namespace simwright
