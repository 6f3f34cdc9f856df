#pragma once

class QMenu;

namespace simwright {

class Plot;
class Workspace;

/// "Export as PNG" and PDF, and for a chart of signals CSV.
void addExportActions(QMenu& menu, Plot& plot, Workspace& workspace);

} // namespace simwright
